"""BLEU and chrF as sacrebleu has them, from counts that can be added up and differentiated."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from sacrebleu.tokenizers.tokenizer_intl import TokenizerV14International

from sitafilters.evaluation.translation import comparable
from sitafilters.text.cache import WordCache

Floats = NDArray[np.float64]

_WORD_ORDER, _CHARACTER_ORDER = 4, 6
_RECALL_WEIGHT = 4  # chrF's beta, squared
_LEAST_COUNT = 0.1  # keeps the logarithms finite on a small dev set


class NgramCounter:
    def __init__(self) -> None:
        tokenize, numbers = TokenizerV14International(), dict[str, int]()

        def tokens(word: str) -> list[int]:
            return [
                numbers.setdefault(each, len(numbers)) for each in tokenize(f" {comparable(word)} ").split()
            ]

        self._tokens = WordCache(tokens).__getitem__
        self._characters = WordCache(lambda word: list(map(ord, comparable(word)))).__getitem__

    def counts(self, reference: str, translations: Sequence[str]) -> Floats:
        """A row for each translation: its matching, own and wanted n-grams, of each order of both."""
        lines = [line.split() for line in (reference, *translations)]

        def matches(symbols: Callable[[str], list[int]], orders: int) -> Floats:
            return _matches([list(chain.from_iterable(map(symbols, words))) for words in lines], orders)

        return np.hstack([matches(self._tokens, _WORD_ORDER), matches(self._characters, _CHARACTER_ORDER)])


def bleu(counts: Floats) -> float:
    matching, own, wanted = _columns(counts)[:, :_WORD_ORDER]
    return float(100 * np.exp(np.log(matching / own).mean() + min(0, 1 - wanted[0] / own[0])))


def chrf(counts: Floats) -> float:
    matching, own, wanted = _columns(counts)[:, _WORD_ORDER:]
    precision, recall = (matching / own).mean(), (matching / wanted).mean()
    return float(100 * (1 + _RECALL_WEIGHT) * precision * recall / (_RECALL_WEIGHT * precision + recall))


def _columns(counts: Floats) -> Floats:
    return np.maximum(counts, _LEAST_COUNT).reshape(-1, 3).T


def _matches(lines: list[list[int]], orders: int) -> Floats:
    """Each later line against the first, all at once. Only an n-gram that matches is made longer."""
    lengths = np.array(list(map(len, lines)))
    symbols = np.fromiter(chain.from_iterable(lines), np.int64)
    line_of, starts = np.repeat(np.arange(len(lines)), lengths), np.arange(len(symbols))
    room = np.cumsum(lengths)[line_of] - starts
    ngrams, base = np.zeros_like(symbols), symbols.max(initial=0) + 1
    columns = []
    for order in range(orders):
        fits = room[starts] > order
        starts = starts[fits]
        ngrams = ngrams[fits] * base + symbols[starts + order]
        wanted, most = np.unique(ngrams[line_of[starts] == 0], return_counts=True)
        places = np.searchsorted(wanted, ngrams)
        is_wanted = np.append(wanted, -1)[places] == ngrams
        starts, ngrams = starts[is_wanted], places[is_wanted]
        found = np.bincount(line_of[starts] * len(wanted) + ngrams, minlength=len(lines) * len(wanted))
        totals = np.maximum(lengths - order, 0)
        columns += [np.minimum(found.reshape(len(lines), -1), most).sum(1), totals, totals[[0] * len(lines)]]
    return np.array(columns, np.float64).T[1:]
