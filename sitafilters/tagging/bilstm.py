"""The BiLSTM as it runs: one graph encodes each word type once, and another reads sentences of those."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, islice

import marisa_trie
import numpy as np

from sitafilters.formats.model_folder import ModelFolder
from sitafilters.tagging.features import SPELLING, WordFeatures, trimmed, word_key
from sitafilters.tagging.graph import Graph, similar_lengths
from sitafilters.tagging.viterbi import Floats, Integers

WORDS_GRAPH = "words.onnx"
CONTEXT_GRAPH = "context.onnx"
VOCABULARY = "vocabulary.marisa"
GRAPHEMES = "graphemes.json"

_TABLE_BYTES = 36 << 20  # about the word types in a million words of Tamil
_TABLE_CHARACTERS = 4 << 20
# Small enough to stay in the processor's cache.
_GRAPHEMES_PER_BATCH = 2048
_TOKENS_PER_BATCH = 4096


class BiLstmScorer:
    def __init__(self, folder: ModelFolder) -> None:
        vocabulary = marisa_trie.Trie().frombytes(folder.read_bytes(VOCABULARY))
        self._features = WordFeatures(vocabulary, folder.read_json(GRAPHEMES))
        self._words = Graph(folder.read_bytes(WORDS_GRAPH))
        self._context = Graph(folder.read_bytes(CONTEXT_GRAPH))
        self._labels = len(folder.labels)
        width = folder.settings["type_width"]
        self._table = np.empty((_TABLE_BYTES // (4 * width), width), np.float32)
        self._forget()

    def emissions(self, sentences: Sequence[Sequence[str]], lengths: Integers) -> Floats:
        rows = self._table_rows(list(chain.from_iterable(sentences)))
        starts = np.cumsum(lengths) - lengths
        emissions = np.empty((len(rows) + 1, self._labels), np.float32)
        for batch in similar_lengths(lengths, _TOKENS_PER_BATCH):
            steps = np.arange(lengths[batch[0]])[:, None]
            places = np.where(steps < lengths[batch], starts[batch] + steps, -1)  # padding: the spare row
            vectors = self._table.take(rows.take(places), axis=0)
            emissions[places] = self._context(vectors=vectors, lengths=lengths[batch])
        return emissions[:-1]

    def _forget(self) -> None:
        self._rows: defaultdict[str, int] = defaultdict(count().__next__)  # A new word takes the next row.
        self._filled = self._characters = 0

    def _table_rows(self, tokens: list[str]) -> Integers:
        rows = np.fromiter(map(self._rows.__getitem__, tokens), np.int64, len(tokens))
        if self._filled and (len(self._rows) > len(self._table) or self._characters > _TABLE_CHARACTERS):
            self._forget()
            return self._table_rows(tokens)
        if new := list(islice(reversed(self._rows), len(self._rows) - self._filled)):
            self._fill(new[::-1])
        return rows

    def _fill(self, words: list[str]) -> None:
        if len(words) > len(self._table):
            self._table = np.empty((len(words), self._table.shape[1]), np.float32)
        features = self._features.rows(list(map(word_key, words)))
        for batch in similar_lengths(np.count_nonzero(features[:, SPELLING:], axis=1), _GRAPHEMES_PER_BATCH):
            self._table[self._filled + batch] = self._words(features=trimmed(features[batch]))
        self._filled += len(words)
        self._characters += sum(map(len, words))
