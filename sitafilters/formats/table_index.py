"""A Moses table stored by its phrases' first words, to cut out quickly the part that a text needs."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from sitafilters.formats.files import read_lines
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.formats.moses_model import first_factors
from sitafilters.formats.word_table import ByteTable, pack_bytes

_KEY_WORDS = 2


def index_name(digest: str) -> str:
    return f"table-{digest[:16]}"


def pack_index(table: Path, digest: str) -> dict[str, bytes]:
    blocks: defaultdict[str, bytes] = defaultdict(bytes)
    for key, lines in groupby(filter(str.strip, read_lines(table)), _key):
        # A sorted table has each key's lines together. Otherwise a key gets several compressed streams.
        blocks[key] += zlib.compress("".join(f"{line}\n" for line in lines).encode(), 1)
    return pack_bytes(index_name(digest), blocks)


class TableIndex:
    def __init__(self, folder: ModelFolder, digest: str) -> None:
        self._blocks = ByteTable(folder, index_name(digest), is_mapped=True)
        self._damaged = folder.damaged(index_name(digest))

    def cut(self, sentences: Iterable[list[str]], without: Collection[str] = ()) -> Iterator[str]:
        """The lines whose phrase is in some sentence, and whose translation has no word of `without`."""
        rests: defaultdict[str, set[str]] = defaultdict(set)
        for words in sentences:
            for start in range(len(words)):
                for length in range(1, _KEY_WORDS + 1):
                    rests[" ".join(words[start : start + length])].add(" ".join(words[start:]) + " ")
        for key, own in rests.items():
            for source, lines in groupby(self._lines(key), _source):
                if any(rest.startswith(source + " ") for rest in own):
                    yield from (
                        line for line in lines if not without or _target_words(line).isdisjoint(without)
                    )

    def _lines(self, key: str) -> Iterator[str]:
        block = self._blocks.get_bytes(key)
        while block:
            stream = zlib.decompressobj()
            with suppress(zlib.error):
                text = stream.decompress(block)
            if not stream.eof:  # Each stream ends in its checksum.
                raise self._damaged
            yield from text.decode().split("\n")[:-1]
            block = stream.unused_data


def _source(line: str) -> str:
    return line.partition("|||")[0].strip()


def _target_words(line: str) -> set[str]:
    return set(first_factors(line.split("|||")[1]).split())


def _key(line: str) -> str:
    return " ".join(_source(line).split(" ", _KEY_WORDS)[:_KEY_WORDS])
