"""Read-only tables keyed by words, which open at once however large they are."""

import json
from array import array
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any

import marisa_trie

from sitafilters.formats.model_folder import ModelFolder

_parse_json = json.JSONDecoder().raw_decode  # `loads` takes three times as long over so short a text


class ByteTable:
    """A trie of keys, and some bytes for each."""

    def __init__(self, folder: ModelFolder, name: str, is_mapped: bool = False) -> None:
        self._trie = marisa_trie.Trie().frombytes(folder.read_bytes(f"{name}.keys"))
        stored = memoryview((folder.map_bytes if is_mapped else folder.read_bytes)(f"{name}.values"))
        offsets_size = 4 * (len(self._trie) + 1)
        self._offsets, self._values = stored[:offsets_size].cast("I"), stored[offsets_size:]
        self.has: Callable[[str], bool] = self._trie.__contains__

    def __contains__(self, key: str) -> bool:
        return self.has(key)

    def keys(self, prefix: str = "") -> Iterator[str]:
        return self._trie.iterkeys(prefix)  # type: ignore[no-any-return]

    def get_bytes(self, key: str) -> bytes:
        index = self._trie.get(key)
        return b"" if index is None else bytes(self._stored(index))

    def _stored(self, index: int) -> memoryview:
        return self._values[self._offsets[index] : self._offsets[index + 1]]


class WordTable(ByteTable):
    """Its values are JSON, which is decoded when first asked for."""

    def __init__(self, folder: ModelFolder, name: str) -> None:
        super().__init__(folder, name)
        self._decoded = lru_cache(4_000)(lambda index: _parse_json(str(self._stored(index), "utf-8"))[0])

    def get(self, key: str) -> Any:
        index = self._trie.get(key)
        return None if index is None else self._decoded(index)


def pack_bytes(name: str, table: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files of a ByteTable: the trie, and the values in its order after their 32-bit offsets."""
    trie = marisa_trie.Trie(table)
    values = [table[trie.restore_key(index)] for index in range(len(trie))]
    offsets = array("I", accumulate(map(len, values), initial=0))
    return {f"{name}.keys": trie.tobytes(), f"{name}.values": b"".join([offsets.tobytes(), *values])}


def pack_table(name: str, table: Mapping[str, Any]) -> dict[str, bytes]:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    return pack_bytes(name, {key: encode(value).encode() for key, value in table.items()})
