"""The filters as one object. The commands run their batches through it too."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, overload

from sitafilters.api.lines import Line, cells_of, names_in, tagged_line
from sitafilters.errors import SitaError
from sitafilters.formats.stream import Sentence
from sitafilters.text.damage import is_legacy_font
from sitafilters.text.offsets import token_offsets
from sitafilters.text.scripts import LANGUAGE_NAMES, LANGUAGES, Language, language_of
from sitafilters.text.tokenize import split_tokens, tokenize
from sitafilters.translation.settings import Settings

if TYPE_CHECKING:
    from sitafilters.tagging.entities import EntityTagger
    from sitafilters.translation.annotator import Annotator

T = TypeVar("T")
AnyPath = str | PathLike[str]

_BATCH_LINES = 1024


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
        system: AnyPath | None = None,
        lexicon: AnyPath | None = None,
        tokenized: bool = False,
        model: AnyPath | None = None,
        designations: AnyPath | None = None,
        language_model: AnyPath | None = None,
        transliterate_unknown: bool = False,
        treatments: Iterable[str] = (),
        neighbours: AnyPath | None = None,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        if language not in (None, *LANGUAGES):
            raise SitaError(f"the language must be {' or '.join(LANGUAGES)}, not {language!r}")
        self._settings = Settings(
            language=language,
            glossaries=tuple(
                map(Path, [glossaries] if isinstance(glossaries, str | PathLike) else glossaries)
            ),
            lexicon=_path(lexicon),
            system=_path(system),
            language_model=_path(language_model),
            treatments=frozenset(treatments),
            neighbours=_path(neighbours),
            transliterate_unknown=transliterate_unknown,
        )
        self._tokenized = tokenized
        self._model, self._designations = _path(model), _path(designations)
        self._warn = warn

    @overload
    def tag(self, text: str) -> Line: ...  # type: ignore[overload-overlap]
    @overload
    def tag(self, text: Iterable[str]) -> Iterator[Line]: ...
    def tag(self, text: str | Iterable[str]) -> Line | Iterator[Line]:
        """The tokens and entities."""
        return _each(text, lambda lines: map(self.line, lines, self.sentences(lines)))

    @overload
    def translate_names(self, text: str) -> Line: ...  # type: ignore[overload-overlap]
    @overload
    def translate_names(self, text: Iterable[str]) -> Iterator[Line]: ...
    def translate_names(self, text: str | Iterable[str]) -> Line | Iterator[Line]:
        """The same, and the names with their translations."""

        def translate(lines: list[str]) -> Iterator[Line]:
            sentences = self.sentences(lines)
            return self.named(list(map(self.line, lines, sentences)), sentences)

        return _each(text, translate)

    @overload
    def annotate(self, text: str) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def annotate(self, text: Iterable[str]) -> Iterator[str]: ...
    def annotate(self, text: str | Iterable[str]) -> str | Iterator[str]:
        """Input for `moses -xml-input exclusive`."""
        return _each(text, lambda lines: self.annotator.markup(self.sentences(lines)))

    # What follows works on the stream's sentences. It serves the commands, and is not part of the API.

    @cached_property
    def tagger(self) -> "EntityTagger":
        from sitafilters.tagging.entities import EntityTagger

        return EntityTagger(self._model, self._settings.language, self._designations, self._note_untagged)

    @cached_property
    def annotator(self) -> "Annotator":
        from sitafilters.translation.annotator import Annotator

        return Annotator(self._settings, self._warn)

    def sentences(self, lines: Sequence[str]) -> list[Sentence]:
        split = split_tokens if self._tokenized else tokenize
        tokens = list(map(split, lines))
        if any(is_legacy_font(line) for line in lines if not language_of(line)):
            self._warn("some lines look like a legacy font and are left untagged; convert them to Unicode")
        tags = self.tagger.tag(tokens)
        for line, own in zip(lines, tags, strict=True):
            if "\t" in line:  # No entity crosses from one cell of a table to the next.
                for start in accumulate(len(split(cell)) for cell in line.split("\t")):
                    own[start : start + 1] = (tag.replace("I-", "B-", 1) for tag in own[start : start + 1])
        return list(map(Sentence, tokens, tags))

    def line(self, text: str, sentence: Sentence) -> Line:
        language = self._settings.language or language_of(text)
        return tagged_line(text, language, token_offsets(text, self._tokenized), sentence)

    def named(self, lines: Sequence[Line], sentences: Sequence[Sentence]) -> Iterator[Line]:
        """Each cell of a line is translated alone, so that no name takes in a tab."""
        cells = list(map(cells_of, lines, sentences))
        self.annotator.look_up([sentence for _, sentence in chain.from_iterable(cells)])
        for line, own in zip(lines, cells, strict=True):
            names = (names_in(cell, sentence, self.annotator.parts(sentence)) for cell, sentence in own)
            yield line._replace(names=tuple(chain.from_iterable(names)))

    def _note_untagged(self, tokens: Sequence[str]) -> None:
        if (language := self._settings.language) and (found := language_of(" ".join(tokens))):
            self._warn(f"lines in {LANGUAGE_NAMES[found]} are left untagged under --lang {language}")


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


def _each(text: str | Iterable[str], convert: Callable[[list[str]], Iterable[T]]) -> T | Iterator[T]:
    lines = map(_without_line_end, [text] if isinstance(text, str) else text)
    batches = iter(lambda: list(islice(lines, _BATCH_LINES)), [])
    results = (result for batch in batches for result in convert(batch))
    return next(results) if isinstance(text, str) else results


def _without_line_end(line: str) -> str:
    return line.removesuffix("\n").removesuffix("\r")
