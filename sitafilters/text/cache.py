"""Bounded memories of work done once per word type."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class WordCache(dict[str, V]):
    """`cache[word]` is `compute(word)`. A hit costs one dict lookup, half of what `lru_cache` takes."""

    # Longer keys are not words. Leaving them out bounds the bytes held as well as the entries.
    LONGEST_KEY = 100

    def __init__(self, compute: Callable[[str], V], limit: int = 200_000) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, word: str) -> V:
        value = self._compute(word)
        if len(self) >= self._limit:
            self.clear()
        if len(word) <= self.LONGEST_KEY:
            self[word] = value
        return value


class BatchCache(Generic[K, V]):
    """The same for work that is cheaper in bulk: all new keys of a batch are computed in one call."""

    def __init__(self, compute: Callable[[list[K]], Sequence[V]], limit: int = 20_000) -> None:
        self._compute = compute
        self._limit = limit
        self._values: dict[K, V] = {}

    def get(self, key: K) -> V:
        return self._values[key] if key in self._values else self.covering([key])[key]

    def covering(self, keys: Iterable[K]) -> dict[K, V]:
        """A mapping that holds at least these keys."""
        if len(self._values) >= self._limit:
            self._values = {}
        if new := [key for key in dict.fromkeys(keys) if key not in self._values]:
            self._values.update(zip(new, self._compute(new), strict=True))
        return self._values
