"""What the BiLSTM sees of a word. Training and tagging both come through here."""

import re
from collections.abc import Sequence
from itertools import repeat

import marisa_trie
import numpy as np

from sitafilters.tagging.viterbi import Integers
from sitafilters.text.escape import unescape
from sitafilters.text.graphemes import graphemes
from sitafilters.text.normalize import lookup_key

# The columns of a word's row.
WORD, STEM, SPELLING = 0, 1, 2
# Grapheme numbers with a fixed meaning. Word number 0 is the unknown word.
PADDING, UNKNOWN, EDGE, FIRST_GRAPHEME = 0, 1, 2, 3

_DIGIT = re.compile("[1-9]")
_KEPT_AT_EACH_END = 12  # characters of a long word
_SHORTEST_STEM = 3  # characters
WIDEST_ROW = SPELLING + 2 * _KEPT_AT_EACH_END + 2


def word_key(token: str) -> str:
    """The form under which a token has a vector: one spelling, with all digits alike."""
    return _DIGIT.sub("0", lookup_key(unescape(token) if "&" in token else token)).replace(" ", "")


class WordFeatures:
    def __init__(self, vocabulary: marisa_trie.Trie, inventory: Sequence[str]) -> None:
        self.vocabulary = vocabulary
        self.inventory = list(inventory)
        self._numbers = {grapheme: number for number, grapheme in enumerate(inventory, FIRST_GRAPHEME)}
        self._numbers["\n"] = EDGE

    def rows(self, keys: Sequence[str]) -> Integers:
        """For each key: its number, that of its longest known prefix, and its graphemes between two edges."""
        half = _KEPT_AT_EACH_END
        text = "\n\n".join([key if len(key) <= 2 * half else key[:half] + key[-half:] for key in keys])
        clusters = graphemes(f"\n{text}\n")
        numbers = np.fromiter(map(self._numbers.get, clusters, repeat(UNKNOWN)), np.int64, len(clusters))
        edges = np.flatnonzero(numbers == EDGE)
        lengths = edges[1::2] - edges[0::2] + 1
        rows = np.zeros((len(keys), WIDEST_ROW), np.int64)
        rows[:, SPELLING:][np.arange(WIDEST_ROW - SPELLING) < lengths[:, None]] = numbers
        rows[:, WORD], rows[:, STEM] = zip(*map(word_and_stem, repeat(self.vocabulary), keys), strict=True)
        return rows


def word_and_stem(vocabulary: marisa_trie.Trie, key: str) -> tuple[int, int]:
    """The numbers of the word and of its longest known beginning, counted from 1. 0 is none."""
    word = stem = 0
    for prefix, number in vocabulary.iter_prefixes_with_ids(key):
        if prefix == key:
            word = number + 1
        elif len(prefix) >= _SHORTEST_STEM:
            stem = number + 1
    return word, stem


def vector_row(vocabulary: marisa_trie.Trie, key: str) -> int:
    """The row of the word, of its lower case, or of its longest known beginning; or else -1."""
    word, stem = word_and_stem(vocabulary, key)
    return int(word or vocabulary.get(key.lower(), -1) + 1 or stem) - 1


def trimmed(rows: Integers) -> Integers:
    """The rows without the columns that only pad."""
    return rows[:, : SPELLING + np.count_nonzero(rows[:, SPELLING:].any(axis=0))]
