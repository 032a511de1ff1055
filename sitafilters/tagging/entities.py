"""The six entity types for Sinhala and Tamil sentences."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE, spans_of, tags_of
from sitafilters.formats.model_folder import shipped
from sitafilters.tagging.clues import Clues
from sitafilters.tagging.designations import designation_clues
from sitafilters.tagging.refine import refine
from sitafilters.tagging.sequence import LONGEST_STRETCH, SequenceTagger, stretches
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
        self._clues = Clues(designation_clues(designations or shipped("designations")))

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """BIO tags for each sentence of Moses-escaped tokens."""
        tagged: list[list[str]] = [[] for _ in sentences]
        groups: defaultdict[Path, list[tuple[int, Sequence[str]]]] = defaultdict(list)
        for number, tokens in enumerate(sentences):
            if path := self._model_for(tokens):
                groups[path] += [(number, tokens[cut]) for cut in stretches(tokens, LONGEST_STRETCH)]
            else:
                self._on_untagged(tokens)
                tagged[number] = [OUTSIDE] * len(tokens)
        for path, group in groups.items():
            if path not in self._taggers:
                self._taggers[path] = _load(path)
            for (number, tokens), tags in zip(
                group, self._taggers[path].tag([t for _, t in group]), strict=True
            ):
                tagged[number] += tags_of(refine(spans_of(tags), self._clues.of(tokens)), len(tokens))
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
    if any(label != OUTSIDE and label[:2] not in ("B-", "I-") for label in tagger.labels):
        raise SitaError(f"{path}: the model's tags are not BIO tags of entities")
    tagger.labels = [
        label if label == OUTSIDE else label[:2] + entity_type(label[2:]) for label in tagger.labels
    ]
    return tagger
