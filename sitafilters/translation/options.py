"""Alternative translations with weights."""

from collections import defaultdict
from collections.abc import Iterable

Options = dict[str, float]

MOST_OPTIONS = 10
_LEAST_SHARE = 0.004


def summed(weighted: Iterable[tuple[str, float]]) -> Options:
    options: defaultdict[str, float] = defaultdict(float)
    for text, weight in weighted:
        options[text] += weight
    return options


def best(options: Options, limit: int = MOST_OPTIONS) -> Options:
    """The heaviest options, best first, as probabilities."""
    ranked = sorted(options.items(), key=lambda option: -option[1])[:limit]
    kept = [(text, weight) for text, weight in ranked if weight > _LEAST_SHARE * ranked[0][1]]
    total = sum(weight for _, weight in kept)
    return {text: weight / total for text, weight in kept}


def joined(parts: Iterable[Options], separator: str = " ", limit: int = MOST_OPTIONS) -> Options:
    """The best ways to take one option of each part in turn."""
    remaining = iter(parts)
    options = best(next(remaining), limit)
    for part in remaining:
        pairs = (
            (left + separator + right, p * q) for left, p in options.items() for right, q in part.items()
        )
        options = best(summed(pairs), limit)
    return options
