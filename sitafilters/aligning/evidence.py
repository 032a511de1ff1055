"""How much likelier some sentences are to translate each other than to have met by chance, as log odds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest
from math import log, log1p, sqrt

from sitafilters.aligning.terms import LITERAL, SOUND, is_stem, terms_of
from sitafilters.aligning.translations import Translations

# How often a true translation has nothing to account for a term. Most sounds are of words, not of names.
_UNEXPLAINED = {LITERAL: 0.2, SOUND: 0.93}
_UNEXPLAINED_STEM = 0.25
_UNSEEN_TERMS = 500  # added to a document's own, as a short one would make every term look common
_TAMIL_LENGTH = 1.13  # characters for each Sinhala one
_LENGTH_SPREAD, _CHANCE_SPREAD = 0.08, 0.7  # of `length_gap`
_MOST_PLACES = 25  # A term that is in more sentences does not say where to look.
_REMEMBERED = 1000


class _Document:
    def __init__(self, sentences: Sequence[str], table: Translations) -> None:
        self.lengths = list(map(len, sentences))
        self.terms = [frozenset(terms_of(sentence)) for sentence in sentences]
        self.sizes = [max(1, sum(term[0] != SOUND for term in terms)) for terms in self.terms]
        self.places: defaultdict[str, list[int]] = defaultdict(list)
        for number, terms in enumerate(self.terms):
            for term in terms:
                self.places[term].append(number)
        # A word that the table lacks could not be explained, and is not held against a pair.
        unexplained = {
            term: _UNEXPLAINED.get(term[0], _UNEXPLAINED_STEM if term in table else _UNEXPLAINED[SOUND])
            for term in self.places
        }
        self.doubts = [sum(log(unexplained[term]) for term in terms) for terms in self.terms]
        total = sum(self.sizes) + _UNSEEN_TERMS
        self.surprise = {
            term: (1 / p - 1) * total / len(self.places[term]) for term, p in unexplained.items()
        }


class _Direction:
    """How well the sentences of one document explain those of the other, by IBM Model 1."""

    def __init__(self, own: _Document, theirs: _Document, table: Translations) -> None:
        self._own, self._theirs = own, theirs
        self._odds = {
            term: [
                (each, p * theirs.surprise[each])
                for each, p in (table.get(term, {}) if is_stem(term) else {term: 1.0}).items()
                if each in theirs.surprise
            ]
            for term in own.places
        }
        self._expected = lru_cache(_REMEMBERED)(self._expect)

    def explains(self, own: range, theirs: range) -> float:
        expected, document = self._expected(own), self._theirs
        total = 0.0
        for number in theirs:
            found = expected.keys() & document.terms[number]
            total += document.doubts[number] + sum(map(expected.__getitem__, found))
        return total

    def likeliest(self, number: int, most: int) -> list[int]:
        votes: Counter[int] = Counter()
        for term, gain in self._expected(range(number, number + 1)).items():
            if len(places := self._theirs.places[term]) <= _MOST_PLACES:
                for place in places:
                    votes[place] = votes.get(place, 0) + round(100 * gain)
        return nlargest(most, votes, key=lambda place: (votes[place], -abs(place - number), place))

    def _expect(self, sentences: range) -> dict[str, float]:
        """What each term of the other language would add to the log odds."""
        odds: defaultdict[str, float] = defaultdict(float)
        size = 0
        for number in sentences:
            size += self._own.sizes[number]
            for term in self._own.terms[number]:
                for each, more in self._odds[term]:
                    odds[each] += more
        return {term: log1p(each / size) for term, each in odds.items()}


class Evidence:
    """For one Sinhala and one Tamil document. A range is a run of sentences."""

    def __init__(self, sinhala: Sequence[str], tamil: Sequence[str], table: Translations) -> None:
        self.sinhala_count, self.tamil_count = len(sinhala), len(tamil)
        self._sinhala, self._tamil = _Document(sinhala, table), _Document(tamil, table)
        self._forward = _Direction(self._sinhala, self._tamil, table)
        self._backward = _Direction(self._tamil, self._sinhala, table)
        self.likeliest = self._forward.likeliest

    def of_words(self, si: range, ta: range) -> float:
        return (self._forward.explains(si, ta) + self._backward.explains(ta, si)) / 2

    def of_lengths(self, si: range, ta: range) -> float:
        lengths = sum(self._sinhala.lengths[si.start : si.stop]), sum(self._tamil.lengths[ta.start : ta.stop])
        spread = _LENGTH_SPREAD + 1 / sqrt(sum(lengths))
        return log(_CHANCE_SPREAD / spread) - length_gap(*lengths) * (1 / spread - 1 / _CHANCE_SPREAD)


def length_gap(sinhala: int, tamil: int) -> float:
    """How far the ratio of two lengths is from the usual one, as a logarithm."""
    return abs(log(tamil / (_TAMIL_LENGTH * sinhala)))
