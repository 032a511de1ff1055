"""Probabilities that depend on how a string ends, backing off from long suffixes to short ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from sitafilters.text.cache import WordCache

# For one suffix: the weight left to the next shorter one, and the outcomes' own shares, largest first.
Level = tuple[float, dict[str, float]]


class SuffixModel:
    """Witten-Bell interpolation over the suffixes of a context, from `shortest` characters up."""

    def __init__(self, level_of: Callable[[str], Any], shortest: int = 0) -> None:
        self._level_of = WordCache(level_of, 8_000)
        self._shortest = shortest
        self._levels = WordCache(self._find_levels, 2_000)

    def probability(self, outcome: str, context: str) -> float:
        probability = 0.0
        for backoff, shares in self._levels[context]:
            probability = shares.get(outcome, 0.0) + backoff * probability
        return probability

    def likeliest(self, context: str, limit: int) -> list[tuple[str, float]]:
        probabilities: defaultdict[str, float] = defaultdict(float)
        weight = 1.0
        for backoff, shares in reversed(self._levels[context]):
            for outcome, share in islice(shares.items(), 2 * limit):
                probabilities[outcome] += weight * share
            weight *= backoff
        return sorted(probabilities.items(), key=lambda item: -item[1])[:limit]

    def _find_levels(self, context: str) -> list[Level]:
        levels = []
        for length in range(self._shortest, len(context) + 1):
            if not (level := self._level_of[context[len(context) - length :]]):
                break
            levels.append(level)
        return levels


def count_levels(
    observations: Iterable[tuple[str, str, float]], lengths: range, least: float
) -> dict[str, Level]:
    """A SuffixModel's levels from (context, outcome, weight). Rarer suffixes than `least` are left out."""
    counts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for context, outcome, weight in observations:
        for length in lengths[: len(context) + 1 - lengths.start]:
            counts[context[len(context) - length :]][outcome] += weight
    levels = {}
    for suffix, outcomes in counts.items():
        if (total := sum(outcomes.values())) >= least:
            kinds = sum(min(count, 1.0) for count in outcomes.values())
            ranked = sorted(outcomes.items(), key=lambda item: (-item[1], item[0]))
            shares = {outcome: _rounded(count / (total + kinds)) for outcome, count in ranked}
            levels[suffix] = (_rounded(kinds / (total + kinds)), shares)
    return levels


def _rounded(number: float) -> float:
    return float(f"{number:.2g}")
