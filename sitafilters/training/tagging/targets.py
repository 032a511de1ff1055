"""What a network should give for each token: its tag, any of several, or a teacher's probabilities."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE, Span, spans_of, tags_of, valid_tags
from sitafilters.formats.conll import Labelled, Reading, read_conll, types_of
from sitafilters.tagging.sequence import stretches
from sitafilters.tagging.viterbi import Floats

# The note of a token whose teacher has no doubt. Others read like `O=88,B-LOC=12`, in per cent.
CERTAIN = "="
_LONGEST_EXAMPLE = 200  # tokens


class Example(NamedTuple):
    tokens: Sequence[str]
    targets: Sequence[int]  # rows of `Targets.table`
    soft: bool


def read_corpus(path: Path, renames: Mapping[str, str], reading: Reading) -> list[Labelled]:
    """A corpus with its types renamed. A type renamed to O is dropped."""
    sentences = read_conll(path, reading)
    if not renames or not types_of(sentences).intersection(renames):
        return sentences
    if is_soft(sentences[0]):
        raise SitaError(f"{path}: a teacher's types cannot be renamed; rename them when training the teacher")
    renamed = []
    for tokens, tags, _ in sentences:
        spans = [Span(start, end, renames.get(kind, kind)) for start, end, kind in spans_of(tags)]
        renamed.append(Labelled(tokens, tags_of((span for span in spans if span.kind != OUTSIDE), len(tags))))
    return renamed


def is_soft(sentence: Labelled) -> bool:
    return bool(sentence.notes) and all(
        note == CERTAIN or (note.rpartition("=")[2].isdecimal() and f",{tag}=" in f",{note}")
        for note, tag in zip(sentence.notes, sentence.tags, strict=True)
    )


def labels_of(corpora: Sequence[Sequence[Labelled]]) -> list[str]:
    if types := sorted(types_of(chain.from_iterable(corpora))):
        return [OUTSIDE, *(f"{place}-{kind}" for kind in types for place in "BI")]
    return sorted({tag for corpus in corpora for sentence in corpus for tag in sentence.tags})


class Targets:
    """Numbers the distinct targets, of which a corpus has few beside its tokens."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = list(labels)
        self._rows: list[Floats] = []

    def table(self) -> Floats:
        """Probabilities for soft examples; for the others, 1 for each label that may be right."""
        return np.stack(self._rows)

    def examples(self, corpus: Sequence[Labelled]) -> list[Example]:
        numbers = {label: self._add({label: 1}) for label in self._labels}
        if is_soft(corpus[0]):
            notes = set(chain.from_iterable(sentence.notes for sentence in corpus)) - {CERTAIN}
            numbers |= {note: self._add(self._shares(note)) for note in notes}
            return [
                Example(
                    sentence.tokens[cut],
                    [numbers[tag if note == CERTAIN else note] for note, tag in pairs],
                    True,
                )
                for sentence in corpus
                for cut in stretches(sentence.tokens, _LONGEST_EXAMPLE)
                if (pairs := list(zip(sentence.notes[cut], sentence.tags[cut], strict=False)))
            ]
        has_spans = any(label.startswith("B-") for label in self._labels)
        if has_spans:
            # A type that this corpus never labels may hide behind any of its O tags.
            labelled = types_of(corpus)
            numbers[OUTSIDE] = self._add({label: 1 for label in self._labels if label[2:] not in labelled})
        return [
            Example(
                tokens[cut],
                [numbers[tag] for tag in (valid_tags(tags[cut]) if has_spans else tags[cut])],
                False,
            )
            for tokens, tags, _ in corpus
            for cut in stretches(tokens, _LONGEST_EXAMPLE)
        ]

    def _shares(self, note: str) -> dict[str, float]:
        parts = (part.rpartition("=") for part in note.split(","))
        shares = {
            label: int(share) for label, _, share in parts if label in self._labels and share.isdecimal()
        }
        if not (total := sum(shares.values())):
            raise SitaError(f"cannot read a teacher's probabilities from {note[:60]!r}")
        return {label: share / total for label, share in shares.items()}

    def _add(self, weights: Mapping[str, float]) -> int:
        self._rows.append(np.array([weights.get(label, 0) for label in self._labels], np.float32))
        return len(self._rows) - 1


def note_of(labels: Sequence[str], percentages: Iterable[int]) -> str:
    return ",".join([f"{label}={share}" for label, share in zip(labels, percentages, strict=True) if share])
