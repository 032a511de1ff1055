"""The lexicon: one table for both directions, since a key's script tells which is meant."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.formats.word_table import WordTable
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key

MODEL_KIND = "lexicon"
TABLE = "entries"


class Entry(NamedTuple):
    text: str  # the translation's tokens, joined by spaces
    kind: str
    weight: float  # those of one key and kind sum to 1


def key_of(tokens: Iterable[str]) -> str:
    return " ".join(map(lookup_key, tokens))


class Lexicon:
    """A compiled lexicon; the core lexicon unless another is named, or a table of entries is given."""

    def __init__(self, model: Path | WordTable | None = None) -> None:
        self._table = (
            model
            if isinstance(model, WordTable)
            else WordTable(ModelFolder(model or shipped("lexicon"), MODEL_KIND), TABLE)
        )
        self.has = self._table.has
        self._entries = WordCache(self._decode, 20_000)

    def lookup(self, key: str) -> list[Entry]:
        """The translations of the words whose `key_of` this is, best first."""
        return self._entries[key] if self.has(key) else []

    def all_keys(self) -> Iterable[str]:
        return self._table.keys()

    def _decode(self, key: str) -> list[Entry]:
        return [Entry(*entry) for entry in self._table.get(key)]
