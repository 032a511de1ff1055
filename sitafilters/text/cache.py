"""Bounded memories of work done once per word type."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

# A value grows with its key, so a budget for the keys' text bounds the bytes held as well as the entries.
# Ordinary text reaches a cache's limit on entries first.
_CHARACTERS_PER_WORD = 16
_CHARACTERS_PER_KEY = 200


class WordCache(dict[str, V]):
    """`cache[word]` is `compute(word)`. A hit costs one dict lookup, half of what `lru_cache` takes."""

    LONGEST_KEY = 100  # Longer keys are not words, and seldom come again.

    def __init__(self, compute: Callable[[str], V], limit: int = 200_000) -> None:
        self._compute = compute
        self._limit = limit
        self._characters = 0

    def __missing__(self, word: str) -> V:
        value = self._compute(word)
        if len(self) >= self._limit or self._characters >= self._limit * _CHARACTERS_PER_WORD:
            self.clear()
            self._characters = 0
        if len(word) <= self.LONGEST_KEY:
            self[word] = value
            self._characters += len(word)
        return value


class BatchCache(Generic[K, V]):
    """The same for work that is cheaper in bulk: all new keys of a batch are computed in one call."""

    def __init__(self, compute: Callable[[list[K]], Sequence[V]], limit: int = 20_000) -> None:
        self._compute = compute
        self._limit = limit
        self._values: dict[K, V] = {}
        self._characters = 0

    def get(self, key: K) -> V:
        return self._values[key] if key in self._values else self.covering([key])[key]

    def covering(self, keys: Iterable[K]) -> dict[K, V]:
        """A mapping that holds at least these keys."""
        if len(self._values) >= self._limit or self._characters >= self._limit * _CHARACTERS_PER_KEY:
            self._values, self._characters = {}, 0
        if new := [key for key in dict.fromkeys(keys) if key not in self._values]:
            self._values.update(zip(new, self._compute(new), strict=True))
            self._characters += len(str(new))
        return self._values
