"""The six entity types for Sinhala and Tamil sentences."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE
from sitafilters.formats.model_folder import shipped
from sitafilters.tagging.rules.designations import designation_classes
from sitafilters.tagging.rules.refine import refine
from sitafilters.tagging.rules.word_classes import WordClasses
from sitafilters.tagging.sequence import SequenceTagger
from sitafilters.tagging.types import entity_type
from sitafilters.text.scripts import LANGUAGES, Language, language_of


class EntityTagger:
    """Tags with `model`, or else with the shipped model for each sentence's script, loaded when first needed.

    The shipped models leave alone a sentence in neither script, or in another than `language`,
    and show it to `on_untagged`.
    """

    def __init__(
        self,
        model: Path | None = None,
        language: Language | None = None,
        designations: Path | None = None,
        on_untagged: Callable[[Sequence[str]], None] = lambda tokens: None,
    ) -> None:
        self._model, self._language, self._on_untagged = model, language, on_untagged
        self._paths = {key: shipped(f"tagger-{key}") for key in LANGUAGES}
        self._taggers = {model: _load(model)} if model else {}
        self._classes = WordClasses(designation_classes(designations or shipped("designations")))

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """BIO tags for each sentence of Moses-escaped tokens."""
        tagged: list[list[str]] = [[] for _ in sentences]
        groups: defaultdict[Path, list[int]] = defaultdict(list)
        for number, tokens in enumerate(sentences):
            if path := self._model_for(tokens):
                groups[path].append(number)
            else:
                self._on_untagged(tokens)
                tagged[number] = [OUTSIDE] * len(tokens)
        for path, numbers in groups.items():
            if path not in self._taggers:
                self._taggers[path] = _load(path)
            group = [sentences[number] for number in numbers]
            all_classes = list(map(self._classes.of, group))  # while the tokens are in the processor's cache
            for number, tags, classes in zip(
                numbers, self._taggers[path].tag(group), all_classes, strict=True
            ):
                refine(tags, classes)
                tagged[number] = tags
        return tagged

    def _model_for(self, tokens: Sequence[str]) -> Path | None:
        if self._model:
            return self._model
        text = " ".join(tokens)
        script = language_of(text)
        if self._language and script != self._language:
            # Under an explicit language, a line of figures is tagged, and so is a mixed one.
            fits = any(language_of(token) == self._language for token in tokens) or not any(
                map(str.isalpha, text)
            )
            return self._paths[self._language] if fits else None
        return self._paths[script] if script else None


def _load(path: Path) -> SequenceTagger:
    tagger = SequenceTagger.load(path)
    if {label[:2] for label in tagger.labels} - {OUTSIDE} not in ({"B-"}, {"B-", "I-"}):
        raise SitaError(f"{path}: the model's tags are not BIO tags of entities")
    if tagger.inputs:
        raise SitaError(f"{path}: the model reads another tagger's output; run it with sita-tag")
    tagger.labels = [
        label if label == OUTSIDE else label[:2] + entity_type(label[2:]) for label in tagger.labels
    ]
    return tagger
