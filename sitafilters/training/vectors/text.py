"""Raw text as the taggers' word keys."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.files import read_lines
from sitafilters.tagging.features import word_key
from sitafilters.text.cache import WordCache
from sitafilters.text.tokenize import tokenize

_HELD_OUT_EVERY = 200  # lines


@dataclass(frozen=True)
class RawText:
    train: list[list[str]]
    held_out: list[list[str]]  # for early stopping
    counts: Counter[str]

    @classmethod
    def read(cls, paths: Iterable[Path]) -> "RawText":
        key = WordCache(word_key, limit=1_000_000).__getitem__
        lines = chain.from_iterable(map(read_lines, paths))
        sentences = [keys for line in lines if len(keys := list(filter(None, map(key, tokenize(line))))) > 1]
        if len(sentences) < 10:
            raise SitaError("there is too little text to learn from")
        held_out = sentences[::_HELD_OUT_EVERY]
        del sentences[::_HELD_OUT_EVERY]
        return cls(sentences, held_out, Counter(chain.from_iterable(sentences)))

    def commonest(self, limit: int) -> list[str]:
        """Up to `limit` words seen twice or more, commonest first."""
        if not (words := [word for word, count in self.counts.most_common(limit) if count > 1]):
            raise SitaError("no word occurs twice in the text")
        return words
