"""The filters as one object. The commands run their batches through it too."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, chain, islice, repeat, starmap
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, overload

from sitafilters.api.findings import Finding, findings_of
from sitafilters.api.lines import Line, cells_of, names_in, tagged_line
from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.formats.stream import Sentence
from sitafilters.text.offsets import token_offsets
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, language_of
from sitafilters.text.tokenize import split_tokens, tokenize
from sitafilters.translation.settings import Settings

if TYPE_CHECKING:
    from sitafilters.checking.checker import Checker
    from sitafilters.tagging.entities import EntityTagger
    from sitafilters.translation.annotator import Annotator

T = TypeVar("T")
AnyPath = str | PathLike[str]

_BATCH_LINES = 1024
_LISTED = re.compile(r"[^\s,+]+")


class Pipeline:
    """Tags, translates and marks up the names in raw Sinhala or Tamil text.

    The keywords are the commands' options. Models are loaded when first needed. Each method takes one
    sentence and returns its result, or takes any iterable of sentences and yields theirs, which is quicker.
    """

    def __init__(
        self,
        *,
        language: Language | None = None,
        glossaries: AnyPath | Iterable[AnyPath] = (),
        moses_ini: AnyPath | None = None,
        system: AnyPath | None = None,
        lexicon: AnyPath | None = None,
        morphology: AnyPath | Iterable[AnyPath] = (),
        cases: AnyPath | None = None,
        spellings: AnyPath | None = None,
        ranker: AnyPath | None = None,
        tokenized: bool = False,
        model: AnyPath | None = None,
        designations: AnyPath | None = None,
        language_model: AnyPath | None = None,
        transliterate_unknown: bool = False,
        treatments: str | Iterable[str] = (),
        neighbours: AnyPath | None = None,
        one_translation: bool = False,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        self.moses_ini = ini = MosesIni(Path(moses_ini)) if moses_ini else None
        if ini:
            from sitafilters.systems.finding import system_folder

            ini.check_input()
            system = system_folder(ini, _path(system), warn)
        self._settings = Settings(
            language=language,
            glossaries=_paths(glossaries),
            morphology=_paths(morphology),
            cases=_path(cases),
            spellings=_path(spellings),
            ranker=_path(ranker),
            lexicon=_path(lexicon),
            system=_path(system),
            language_model=_path(language_model),
            treatments=frozenset(
                _LISTED.findall(treatments.upper()) if isinstance(treatments, str) else treatments
            ),
            neighbours=_path(neighbours),
            transliterate_unknown=transliterate_unknown,
            one_translation=one_translation,
            target_factors=ini.target_factors if ini else 1,
            filtered_tables=ini is not None and ini.unfiltered() is not ini,
        )
        self._tokenized, self._split = tokenized, split_tokens if tokenized else tokenize
        self._model, self._designations = _path(model), _path(designations)
        self._warn = warn
        self._glossary_versions: list[tuple[int, int]] = []

    @overload
    def tag(self, text: str) -> Line: ...  # type: ignore[overload-overlap]
    @overload
    def tag(self, text: Iterable[str]) -> Iterator[Line]: ...
    def tag(self, text: str | Iterable[str]) -> Line | Iterator[Line]:
        """The tokens and entities."""
        return in_batches(text, lambda lines: map(self.line, lines, self.sentences(lines)))

    @overload
    def translate_names(self, text: str) -> Line: ...  # type: ignore[overload-overlap]
    @overload
    def translate_names(self, text: Iterable[str]) -> Iterator[Line]: ...
    def translate_names(self, text: str | Iterable[str]) -> Line | Iterator[Line]:
        """The same, and the names with their translations."""

        def translate(lines: list[str]) -> Iterator[Line]:
            sentences = self.sentences(lines)
            return self.named(list(map(self.line, lines, sentences)), sentences)

        return in_batches(text, translate)

    @overload
    def annotate(self, text: str) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def annotate(self, text: Iterable[str]) -> Iterator[str]: ...
    def annotate(self, text: str | Iterable[str]) -> str | Iterator[str]:
        """Input for `moses -xml-input exclusive`."""

        def annotate(lines: list[str]) -> list[str]:
            if self._tokenized and (system := self.annotator.system) and system.fragments:
                lines = list(map(system.fragments.join_line, lines))
            sentences = self.sentences(lines)
            return self.annotator.markup(sentences)

        return in_batches(text, annotate)

    @overload
    def check(self, source: str, translation: str) -> list[Finding]: ...  # type: ignore[overload-overlap]
    @overload
    def check(self, source: Iterable[str], translation: Iterable[str]) -> Iterator[list[Finding]]: ...
    def check(
        self, source: str | Iterable[str], translation: str | Iterable[str]
    ) -> list[Finding] | Iterator[list[Finding]]:
        """The figures that the translation has lost, added or changed, and the names that it lacks."""
        translations = iter([translation] if isinstance(translation, str) else translation)

        def check(lines: list[str]) -> Iterator[list[Finding]]:
            if len(own := list(islice(translations, len(lines)))) < len(lines):
                raise SitaError("there are fewer translations than sources")
            sources = self.sentences(lines)
            faults = self.checker.check(sources, list(map(self._split, own)))
            return map(findings_of, faults, lines, own, repeat(self._tokenized))

        return in_batches(source, check)

    # What follows works on the stream's sentences. It serves the commands, and is not part of the API.

    @cached_property
    def tagger(self) -> "EntityTagger":
        from sitafilters.tagging.entities import EntityTagger

        return EntityTagger(self._model, self._settings.language, self._designations, self._note_untagged)

    @cached_property
    def annotator(self) -> "Annotator":
        from sitafilters.translation.annotator import Annotator

        return Annotator(self._settings, self._warn)

    @cached_property
    def checker(self) -> "Checker":
        from sitafilters.checking.checker import Checker
        from sitafilters.translation.annotator import Annotator

        if not (self._settings.system or self._settings.language):
            return Checker(self.annotator)
        return Checker(Annotator(self._settings.for_any_text(), lambda message: None))

    def notice_edits(self) -> None:
        """Forget what was worked out with a glossary that has been saved again since."""
        with suppress(OSError):  # An editor may be replacing the file this very moment.
            versions = [
                (each.st_mtime_ns, each.st_size) for each in map(Path.stat, self._settings.glossaries)
            ]
            if versions != self._glossary_versions and self._glossary_versions:
                for name in ("annotator", "checker"):
                    self.__dict__.pop(name, None)
            self._glossary_versions = versions

    def sentences(self, lines: Sequence[str]) -> list[Sentence]:
        from sitafilters.text.screening import damaged_lines

        self.notice_edits()
        tokens = list(map(self._split, lines))
        tags = self.tagger.tag(tokens)
        for line, own in zip(lines, tags, strict=True):
            if "\t" in line:  # No entity crosses from one cell of a table to the next.
                for start in accumulate(len(self._split(cell)) for cell in line.split("\t")):
                    own[start : start + 1] = (tag.replace("I-", "B-", 1) for tag in own[start : start + 1])
        sentences = list(map(Sentence, tokens, tags))
        for i in damaged_lines(lines, self._warn, one_language=bool(self._settings.language)):
            sentences[i] = Sentence(tokens[i], [OUTSIDE] * len(tokens[i]), segments=[])
        return sentences

    def line(self, text: str, sentence: Sentence) -> Line:
        language = self._settings.language or language_of(text)
        return tagged_line(text, language, token_offsets(text, self._tokenized), sentence)

    def named(self, lines: Sequence[Line], sentences: Sequence[Sentence]) -> Iterator[Line]:
        """Each cell of a line is translated alone, so that no name takes in a tab."""
        cells = list(map(cells_of, lines, sentences))
        self.annotator.look_up([sentence for _, sentence in chain.from_iterable(cells)])
        for line, own in zip(lines, cells, strict=True):
            names = starmap(names_in, own)
            yield line._replace(names=tuple(chain.from_iterable(names)))

    def _note_untagged(self, tokens: Sequence[str]) -> None:
        if (language := self._settings.language) and (found := language_of(" ".join(tokens))):
            self._warn(f"lines in {LANGUAGE_NAMES[found]} are left untagged under --lang {language}")


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


def _paths(paths: AnyPath | Iterable[AnyPath]) -> tuple[Path, ...]:
    return tuple(map(Path, [paths] if isinstance(paths, str | PathLike) else paths))


def in_batches(text: str | Iterable[str], convert: Callable[[list[str]], Iterable[T]]) -> T | Iterator[T]:
    lines = map(_without_line_end, [text] if isinstance(text, str) else text)
    batches = iter(lambda: list(islice(lines, _BATCH_LINES)), [])
    results = (result for batch in batches for result in convert(batch))
    return next(results) if isinstance(text, str) else results


def _without_line_end(line: str) -> str:
    return line.removesuffix("\n").removesuffix("\r")
