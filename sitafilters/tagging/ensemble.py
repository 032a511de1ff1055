"""Several taggers as one, by a weighted sum of their scores."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from sitafilters.formats.model_folder import ModelFolder
from sitafilters.tagging.viterbi import Floats, Integers

Emissions = Callable[[Sequence[Sequence[str]], Integers], Floats]


class Member:
    """A tagger that takes the ensemble's tokens, and scores the ensemble's labels."""

    def __init__(self, folder: ModelFolder, emissions: Emissions, labels: Sequence[str], inputs: int) -> None:
        self.columns = list(map(folder.labels.index, labels))
        self._emissions = emissions
        self._reads_less = folder.settings.get("inputs", 0) < inputs

    def emissions(self, sentences: Sequence[Sequence[str]], lengths: Integers) -> Floats:
        if self._reads_less:
            sentences = [[token.partition("|")[0] for token in tokens] for tokens in sentences]
        return self._emissions(sentences, lengths)[:, self.columns]


class EnsembleScorer:
    def __init__(self, members: Sequence[Member], weights: Sequence[float]) -> None:
        self._parts = list(zip(members, map(np.float32, weights), strict=True))

    def emissions(self, sentences: Sequence[Sequence[str]], lengths: Integers) -> Floats:
        return reduce(np.add, (weight * one.emissions(sentences, lengths) for one, weight in self._parts))
