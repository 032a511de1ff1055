"""Alternative texts with weights."""

import sys
from collections.abc import Iterable, Sequence
from operator import itemgetter

NBest = dict[str, float]

MOST_OPTIONS = 10
_LEAST_SHARE = 0.004
_weight = itemgetter(1)


def summed(weighted: Iterable[tuple[str, float]]) -> NBest:
    options: NBest = {}
    for text, weight in weighted:
        options[text] = options.get(text, 0.0) + weight
    return options


def ranked(options: NBest, limit: int) -> list[tuple[str, float]]:
    """The heaviest options, best first."""
    return sorted(options.items(), key=_weight, reverse=True)[:limit]


def best(options: NBest, limit: int = MOST_OPTIONS, least_share: float = _LEAST_SHARE) -> NBest:
    """The same without the very unlikely, as probabilities."""
    kept = ranked(options, limit)
    while kept and kept[-1][1] <= least_share * kept[0][1]:
        kept.pop()
    total = sum(map(_weight, kept))
    return {text: weight / total for text, weight in kept}


def joined(parts: Sequence[NBest], separator: str = " ", limit: int = MOST_OPTIONS) -> NBest:
    """The best ways to take one option of each part in turn. Halving keeps long texts from being recopied."""
    if len(parts) < 2:
        return dict(ranked(parts[0], limit)) if parts else {}
    half = len(parts) // 2
    heads, tails = joined(parts[:half], separator, limit), [*joined(parts[half:], separator, limit).items()]
    pairs = summed(
        (head + separator + tail, p * q or sys.float_info.min)
        for rank, (head, p) in enumerate(heads.items(), 1)
        for tail, q in tails[: limit // rank]  # any later pair has `limit` better ones
    )
    return dict(ranked(pairs, limit))
