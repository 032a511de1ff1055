"""The sentence pairs of two documents."""

from collections.abc import Sequence
from itertools import islice
from math import exp, sqrt, tanh

from sitafilters.aligning.evidence import Evidence, length_gap
from sitafilters.aligning.search import Match, best_matches
from sitafilters.aligning.terms import lone_numbers
from sitafilters.aligning.translations import adapted, shipped_translations
from sitafilters.formats.sentence_pairs import SentencePair

LEAST_SCORE = 0.7

_SURE = 6.0  # the evidence of a pair that is learnt from
_FEWEST_TO_LEARN_FROM, _MOST_TO_LEARN_FROM = 30, 5000
_NEIGHBOUR = 1.5  # what a match gains from each good one that adjoins it in both documents
_LUCK = 0.5  # the evidence that chance may bring, for the square root of a pair's length
_WIDE_GAP = 0.9  # between two lengths
# What a score loses if only one side ends in a stop. A heading may have one or not, and loses less.
_CUT_SHORT, _FULL_SENTENCE = 0.35, 120  # characters
_RAGGED = 0.2  # With a smaller share of sentences unmatched, a missing stop is more often the typist's slip.
_LONE_NUMBER = 0.15  # what it loses for each number that only one side has
_STOPS = (".", "?", "!")


def align(sinhala: Sequence[str], tamil: Sequence[str], document: str = "") -> list[SentencePair]:
    """Every pair that was found, however low its score. Neither side may be empty."""

    def texts(match: Match) -> tuple[str, str]:
        return " ".join(sinhala[i] for i in match.si), " ".join(tamil[j] for j in match.ta)

    matches = best_matches(Evidence(sinhala, tamil, shipped_translations()))
    sure = dict.fromkeys(texts(match) for match in matches if match.evidence >= _SURE)
    if len(sure) >= _FEWEST_TO_LEARN_FROM:
        matches = best_matches(Evidence(sinhala, tamil, adapted(islice(sure, _MOST_TO_LEARN_FROM))))

    starts = {(match.si.start, match.ta.start) for match in matches if match.evidence > 0}
    ends = {(match.si.stop, match.ta.stop) for match in matches if match.evidence > 0}
    unmatched = 1 - sum(len(match.si) + len(match.ta) for match in matches) / (len(sinhala) + len(tamil))
    raggedness = min(1, unmatched / _RAGGED)
    pairs = []
    for match in matches:
        si, ta = texts(match)
        neighbours = ((match.si.start, match.ta.start) in ends) + ((match.si.stop, match.ta.stop) in starts)
        score = _score(si, ta, match.evidence + _NEIGHBOUR * neighbours, raggedness)
        pairs.append(SentencePair(si, ta, score, document))
    return pairs


def _score(si: str, ta: str, evidence: float, raggedness: float) -> float:
    """From 0 to 1. Half a translation also has strong evidence, so the sides must look complete as well."""
    relatedness = (1 + tanh(evidence / (_LUCK * sqrt(len(si) + len(ta))))) / 2
    completeness = exp(-((length_gap(len(si), len(ta)) / _WIDE_GAP) ** 2))
    if si.endswith(_STOPS) != ta.endswith(_STOPS):
        completeness *= 1 - _CUT_SHORT * raggedness * min(1, len(si) / _FULL_SENTENCE)
    completeness *= (1 - _LONE_NUMBER) ** lone_numbers(si, ta)
    return round(relatedness * completeness, 3)
