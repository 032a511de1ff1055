"""What a token is as a vector."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

import marisa_trie
import numpy as np

from sitafilters.tagging.features import vector_row, word_key
from sitafilters.tagging.viterbi import Floats
from sitafilters.text.cache import WordCache
from sitafilters.training.vectors.table import read_vectors

Sentences = Sequence[Sequence[str]]
# Gives a row for each token of some sentences, none of which is empty.
Representation = Callable[[Sentences], Floats]

_MOST_WORDS = 500_000


class WordVectors:
    """A word's vector, or else that of its longest known beginning, or else the mean of all."""

    def __init__(self, path: Path) -> None:
        words, matrix = read_vectors(path, _MOST_WORDS)
        vocabulary = marisa_trie.Trie(words)
        self._matrix = np.tile(matrix.mean(axis=0), (len(vocabulary) + 1, 1))
        self._matrix[list(map(vocabulary.get, words))] = matrix
        self._row_of = WordCache(lambda token: vector_row(vocabulary, word_key(token)), limit=1_000_000)

    def __call__(self, sentences: Sentences) -> Floats:
        return self._matrix[list(map(self._row_of.__getitem__, chain.from_iterable(sentences)))]

    def coverage(self, sentences: Sentences) -> float:
        """The share of the words that have a vector. Numbers and punctuation do not count."""
        words = [token for token in chain.from_iterable(sentences) if token[:1].isalpha()]
        return sum(self._row_of[word] >= 0 for word in words) / len(words) if words else 1


class Blend:
    """Several representations side by side, each standardised on a sample and of length 1."""

    def __init__(self, parts: Sequence[Representation], sample: Sentences) -> None:
        self._parts = []
        for part in parts:
            vectors = part(sample)
            spreads = vectors.std(axis=0)
            self._parts.append((part, vectors.mean(axis=0), np.where(spreads > 1e-6, spreads, 1)))

    def __call__(self, sentences: Sentences) -> Floats:
        blocks = [(part(sentences) - mean) / spread for part, mean, spread in self._parts]
        return np.hstack([block / (np.linalg.norm(block, axis=1, keepdims=True) + 1e-9) for block in blocks])
