"""Alternative translations with weights."""

from collections.abc import Iterable
from operator import itemgetter

Options = dict[str, float]

MOST_OPTIONS = 10
_LEAST_SHARE = 0.004


def summed(weighted: Iterable[tuple[str, float]]) -> Options:
    options: Options = {}
    for text, weight in weighted:
        options[text] = options.get(text, 0.0) + weight
    return options


def best(options: Options, limit: int = MOST_OPTIONS) -> Options:
    """The heaviest options, best first, as probabilities."""
    ranked = sorted(options, key=options.__getitem__, reverse=True)[:limit]
    least = _LEAST_SHARE * options[ranked[0]] if ranked else 0.0
    while ranked and options[ranked[-1]] <= least:
        ranked.pop()
    total = sum(map(options.__getitem__, ranked))
    return {text: options[text] / total for text in ranked}


def joined(parts: Iterable[Options], separator: str = " ", limit: int = MOST_OPTIONS) -> Options:
    """The best ways to take one option of each part in turn."""
    remaining = iter(parts)
    options = best(next(remaining), limit)
    for part in remaining:
        rights = sorted(part.items(), key=itemgetter(1), reverse=True)
        pairs = [
            (left + separator + right, p * q)
            for rank, (left, p) in enumerate(options.items(), 1)
            for right, q in rights[: limit // rank]  # any later pair has `limit` better ones
        ]
        options = best(summed(pairs), limit)
    return options
