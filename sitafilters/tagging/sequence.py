"""A trained tagger of any method and tag set."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Protocol

import numpy as np

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.tagging.bilstm import BiLstmScorer
from sitafilters.tagging.ensemble import EnsembleScorer, Member
from sitafilters.tagging.viterbi import Floats, Integers, Viterbi

KIND = "tagger"
TRANSITIONS = "transitions.json"

_LONGEST_STRETCH = 1000  # tokens
_TOKENS_AT_ONCE = 80_000


class Scorer(Protocol):
    def emissions(self, sentences: Sequence[Sequence[str]], lengths: Integers) -> Floats:
        """A row of label scores for each token of the sentences, none of which is empty."""


class SequenceTagger:
    def __init__(self, scorer: Scorer, labels: Sequence[str], transitions: Floats, inputs: int = 0) -> None:
        """With `inputs`, each token comes with that many tags of other taggers, as WORD|POS."""
        self.inputs = inputs
        self.labels = list(labels)
        self._scorer = scorer
        self._viterbi = Viterbi(labels, transitions)

    @classmethod
    def load(cls, path: Path) -> "SequenceTagger":
        folder = ModelFolder(path, KIND)
        transitions = np.array(folder.read_json(TRANSITIONS), np.float32)
        return cls(open_scorer(folder), folder.labels, transitions, folder.settings.get("inputs", 0))

    def label_numbers(self, sentences: Sequence[Sequence[str]]) -> Integers:
        """The label of every token, the sentences one after another."""
        numbers = [np.empty(0, np.int64)]
        for batch in _batches(sentences):
            lengths = np.array(list(map(len, batch)))
            numbers.append(self._viterbi.decode(self._scorer.emissions(batch, lengths), lengths))
        return np.concatenate(numbers)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        tags = np.array(self.labels, object)[self.label_numbers(sentences)].tolist()
        return [tags[start:end] for start, end in pairwise(accumulate(map(len, sentences), initial=0))]


def stretches(tokens: Sequence[str], longest: int) -> Iterator[slice]:
    """Cuts of a long line, after full stops where it has any."""
    start = 0
    while len(tokens) - start > longest:
        ends = range(start + longest, start + longest // 2, -1)
        end = next((end for end in ends if tokens[end - 1] == "."), ends[0])
        yield slice(start, end)
        start = end
    yield slice(start, None)


def _batches(sentences: Sequence[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    batch: list[Sequence[str]] = []
    size = 0
    for tokens in filter(None, sentences):
        for cut in stretches(tokens, _LONGEST_STRETCH):
            batch.append(tokens[cut])
            size += len(batch[-1])
            if size >= _TOKENS_AT_ONCE:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def open_scorer(folder: ModelFolder) -> Scorer:
    method = folder.settings["method"]
    if method in ("bilstm-crf", "elmo"):
        return BiLstmScorer(folder)
    if method in ("crf", "maxent", "naive-bayes", "svm", "mlp"):
        from sitafilters.tagging.classical.scorer import ClassicalScorer

        return ClassicalScorer(folder.read_bytes, folder.settings)
    if method == "ensemble":
        weights, inputs = folder.settings["weights"], folder.settings["inputs"]
        parts = [ModelFolder(folder.path / str(number), KIND) for number in range(len(weights))]
        members = [Member(part, open_scorer(part).emissions, folder.labels, inputs) for part in parts]
        return EnsembleScorer(members, weights)
    if method == "transformer":
        from sitafilters.tagging.transformer import TransformerScorer  # needs `tokenizers`

        return TransformerScorer(folder)
    raise SitaError(f"{folder.path}: this release has no {method} tagger; upgrade sitafilters")
