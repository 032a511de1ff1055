"""Words as a transformer's pieces, in overlapping windows. Training and tagging both come through here."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from sitafilters.tagging.viterbi import Integers
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import unescape
from sitafilters.text.normalize import normalize

_MOST_PIECES = 16  # of one word
# Corpora differ in whether an abbreviation keeps its dot. Set apart, it gives the same pieces either way.
_FINAL_DOT = re.compile(r"(?<=[^.])\.$")


class Windows(NamedTuple):
    pieces: Integers  # a padded row for each window
    attention: Integers  # 1 where a row holds a piece
    firsts: Integers  # for each word, the place of its first piece in the flattened rows


class PieceCutter:
    def __init__(self, tokenizer_json: str, window: int) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # The special pieces that this encoder expects around a text.
        example = self._tokenizer.encode(".")
        special = example.special_tokens_mask
        self._before = example.ids[: special.index(0)]
        self._after = example.ids[len(special) - special[::-1].index(0) :]
        self._room = window - len(self._before) - len(self._after)
        self._word_pieces = WordCache(self._cut, limit=1_000_000)

    def windows(self, sentences: Sequence[Sequence[str]]) -> Windows:
        """Windows overlap by half, and each word is read from the one that has it nearest the middle."""
        rows: list[list[int]] = []
        places = []
        stride = self._room // 2
        for tokens in sentences:
            words = list(map(self._word_pieces.__getitem__, tokens))
            pieces = list(chain.from_iterable(words))
            firsts = np.array([0, *accumulate(map(len, words[:-1]))])
            offsets = range(0, max(len(pieces) - self._room, 0) + stride, stride)
            chosen = ((firsts - stride // 2) // stride).clip(0, len(offsets) - 1)
            places.append((len(rows) + chosen, len(self._before) + firsts - chosen * stride))
            rows += [self._before + pieces[start : start + self._room] + self._after for start in offsets]
        lengths = np.array(list(map(len, rows)))
        attention = np.arange(lengths.max()) < lengths[:, None]
        padded = np.zeros(attention.shape, np.int64)
        padded[attention] = list(chain.from_iterable(rows))
        row, column = map(np.concatenate, zip(*places, strict=True))
        return Windows(padded, attention.astype(np.int64), row * lengths.max() + column)

    def lengths(self, tokens: Iterable[str]) -> list[int]:
        """How many pieces each word has."""
        return [len(self._word_pieces[token]) for token in tokens]

    def _cut(self, token: str) -> list[int]:
        # The space tells byte-level tokenizers that a word begins; others ignore it.
        text = " " + _FINAL_DOT.sub(" .", normalize(unescape(token)))
        for candidate in (text, "."):
            if pieces := self._tokenizer.encode(candidate, add_special_tokens=False).ids:
                break
        return list(pieces[:_MOST_PIECES])
