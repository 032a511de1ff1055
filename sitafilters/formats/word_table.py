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


class WordTable:
    """A trie of keys, and a JSON value for each that is decoded when first asked for."""

    def __init__(self, folder: ModelFolder, name: str) -> None:
        self._trie = marisa_trie.Trie().frombytes(folder.read_bytes(f"{name}.keys"))
        stored = memoryview(folder.read_bytes(f"{name}.values"))
        offsets_size = 4 * (len(self._trie) + 1)
        self._offsets, self._values = stored[:offsets_size].cast("I"), stored[offsets_size:]
        self._decoded: Callable[[int], Any] = lru_cache(4_000)(self._decode)
        self.has: Callable[[str], bool] = self._trie.__contains__

    def __contains__(self, key: str) -> bool:
        return self.has(key)

    def get(self, key: str) -> Any:
        index = self._trie.get(key)
        return None if index is None else self._decoded(index)

    def keys(self, prefix: str = "") -> Iterator[str]:
        return self._trie.iterkeys(prefix)  # type: ignore[no-any-return]

    def _decode(self, index: int) -> Any:
        return _parse_json(str(self._values[self._offsets[index] : self._offsets[index + 1]], "utf-8"))[0]


def pack_table(name: str, table: Mapping[str, Any]) -> dict[str, bytes]:
    """The files of a WordTable: the trie, and the values in its order after their 32-bit offsets."""
    trie = marisa_trie.Trie(table)
    values = [
        json.dumps(table[trie.restore_key(index)], ensure_ascii=False, separators=(",", ":")).encode()
        for index in range(len(trie))
    ]
    offsets = array("I", accumulate(map(len, values), initial=0))
    return {f"{name}.keys": trie.tobytes(), f"{name}.values": offsets.tobytes() + b"".join(values)}
