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
    """A compiled lexicon; the core lexicon unless another is named."""

    def __init__(self, model: Path | None = None) -> None:
        self._table = WordTable(ModelFolder(model or shipped("lexicon"), MODEL_KIND), TABLE)
        self.has = self._table.has
        self._entries = WordCache(self._decode, 20_000)

    def lookup(self, key: str) -> list[Entry]:
        """The translations of the words whose `key_of` this is, best first."""
        return self._entries[key] if self.has(key) else []

    def letter_names(self, key: str) -> list[tuple[str, float]]:
        """The other language's names, with their weights, for the Latin letter that this word names."""
        return [(entry.text, entry.weight) for entry in self.lookup(key) if entry.kind == "LETTER"]

    def continues(self, key: str) -> bool:
        """Whether a longer entry starts with these whole words."""
        return self.has_prefix(key + " ")

    def has_prefix(self, letters: str) -> bool:
        return any(self._table.keys(letters))

    def begins_place(self, letters: str) -> bool:
        return any(
            entry.kind == "LOCATION" for key in self._table.keys(letters) for entry in self._entries[key]
        )

    def all_keys(self) -> Iterable[str]:
        return self._table.keys()

    def _decode(self, key: str) -> list[Entry]:
        return [Entry(*entry) for entry in self._table.get(key)]
