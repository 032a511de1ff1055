"""The classical taggers as they run: summed weights of cues and vectors, and perhaps one more layer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from itertools import chain, repeat
from typing import Any

import marisa_trie
import numpy as np

from sitafilters.tagging.classical.templates import Templates
from sitafilters.tagging.features import vector_row
from sitafilters.tagging.viterbi import Floats, Integers
from sitafilters.text.cache import BatchCache

CUES = "cues.marisa"
CLUES = "clues.marisa"
GAZETTEER = "gazetteer-{}.marisa"
VOCABULARY = "vocabulary.marisa"
ARRAYS = "arrays.npz"

VECTOR_STEP = 1 / 32  # Word vectors are stored as bytes.

_CACHE_BYTES = 48 << 20
_GRID = 2.0**14


def open_templates(read: Callable[[str], bytes], settings: Mapping[str, Any]) -> Templates:
    names = [CLUES, *map(GAZETTEER.format, range(len(settings["gazetteers"])))]
    clues, *gazetteers = (marisa_trie.Trie().frombytes(read(name)) for name in names)
    return Templates(settings["features"], settings["context"], settings["inputs"], clues, gazetteers)


def vector_rows(vocabulary: marisa_trie.Trie, keys: Iterable[str]) -> list[int]:
    """The last row, which is zeros, is for the words that have none."""
    return [vector_row(vocabulary, key) for key in keys]


class ClassicalScorer:
    """`rows[cue, offset]` is the row of `weights` for a cue at that offset. The last of each is for none."""

    def __init__(self, read: Callable[[str], bytes], settings: Mapping[str, Any]) -> None:
        self._cues = open_templates(read, settings)
        self._numbers = marisa_trie.Trie().frombytes(read(CUES))
        self._arrays = dict(np.load(BytesIO(read(ARRAYS))))
        self._rows, self._weights = self._arrays["rows"], self._arrays["weights"]
        self._vocabulary = marisa_trie.Trie().frombytes(read(VOCABULARY))
        word_bytes = self._weights[0].nbytes * len(self._cues.offsets) + 300
        self._words = BatchCache(self._word_scores, _CACHE_BYTES // word_bytes)

    def emissions(self, sentences: Sequence[Sequence[str]], lengths: Integers) -> Floats:
        keys, in_context, places = self._cues.read(sentences)
        distinct = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        table = np.array(list(map(self._words.covering(distinct).__getitem__, distinct)))
        words = np.fromiter(map(distinct.__getitem__, keys), np.int64, len(keys))
        scores: Floats = np.tile(self._arrays["bias"], (len(places), 1))
        for column, offset in enumerate(self._cues.offsets):
            scores += table[:, column].take(words[places + offset], axis=0)
        for cues in in_context:
            rows = self._rows[self._numbered(cues)]
            for column, offset in enumerate(self._cues.offsets):
                if (found := rows[places + offset, column]).max() >= 0:
                    scores += self._weights.take(found, axis=0)
        if "output" in self._arrays:
            return _product(scores.clip(min=0), self._arrays["output"]) + self._arrays["output_bias"]  # type: ignore[no-any-return]
        return scores

    def _numbered(self, cues: Iterable[str]) -> Integers:
        return np.fromiter(map(self._numbers.get, cues, repeat(-1)), np.int64)

    def _word_scores(self, keys: list[str]) -> list[Floats]:
        """What each word adds to the token at each offset."""
        cues = list(map(self._cues.of_word, keys))
        counts = np.array(list(map(len, cues)))
        starts = np.cumsum(counts) - counts
        rows = self._rows[self._numbered(chain.from_iterable(cues))]
        scores = np.zeros((len(keys), rows.shape[1], self._weights.shape[1]), np.float32)
        for step in range(counts.max()):
            words = np.flatnonzero(counts > step)
            found = rows[starts[words] + step]
            word, column = np.nonzero(found >= 0)
            scores[words[word], column] += self._weights[found[word, column]]
        if len(self._vocabulary):
            vectors = self._arrays["vectors"][vector_rows(self._vocabulary, keys)] * VECTOR_STEP
            for name, power in (("linear", 1), ("quadratic", 2)):
                if name in self._arrays:
                    scores += _product(vectors**power, self._arrays[name]).reshape(scores.shape)
        return list(scores)


def _product(left: Floats, right: Floats) -> Floats:
    """A matrix product in whole numbers, which doubles add exactly: no row depends on its batch."""
    whole = np.rint(left * _GRID, dtype=np.float64) @ np.rint(right * _GRID, dtype=np.float64)
    product: Floats = (whole / _GRID**2).astype(np.float32)
    return product
