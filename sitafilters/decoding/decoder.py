"""Decodes batches of markup, starts quickly, and goes on after a sentence that Moses dies of."""

import re
import time
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from sitafilters.decoding.process import Moses, find_moses, for_markup, place_of
from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder, digest_of
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.formats.table_index import TableIndex, index_name

_SMALL_TABLE = 1 << 20  # bytes. Moses loads it at once.
_TAG = re.compile("<[^>]*>")


class Decoder:
    """For the first `quick_seconds`, each batch has its own Moses, on the part of the tables that it needs.

    After that it has been worth loading the whole tables, and that Moses stays.
    """

    def __init__(
        self,
        ini: MosesIni,
        folder: ModelFolder | None,
        arguments: Sequence[str],
        threads: int,
        quick_seconds: float,
    ) -> None:
        if place_of("input-file", arguments) is not None:
            raise SitaError("Moses must read the marked-up text: leave out -input-file")
        self._ini, self._folder, self._quick_seconds = ini, folder, quick_seconds
        self._program = find_moses()
        self._arguments = for_markup(
            ini, arguments, verbose="0", **({"threads": str(threads)} if threads > 1 else {})
        )
        self._scratch = TemporaryDirectory(prefix="sita-")
        self._lasting: Moses | None = None
        self._failure = ""

    def decode(self, lines: Sequence[str], without: Collection[str] = ()) -> list[str | SitaError]:
        """Each translation, or why there is none. Phrases that write a word of `without` go, if they can."""
        done: list[str | SitaError] = []
        while len(done) < len(lines):
            done += self._attempt(lines[len(done) :], without)
            # With several threads, the first sentence that is missing may not be the one at fault.
            if suspect := lines[len(done) : len(done) + 1]:
                alone, failure = self._attempt(suspect, without), SitaError(self._failure)
                if not alone and not self._attempt([""], without):
                    raise failure
                done += alone or [failure]
        return done

    def close(self) -> None:
        if self._lasting:
            self._lasting.close()
        self._scratch.cleanup()

    def _attempt(self, lines: Sequence[str], without: Collection[str]) -> list[str]:
        began = time.monotonic()
        if is_quick := (self._quick_seconds > 0 or bool(without)) and self._indexes is not None:
            moses = self._start(self._cut(lines, without))
        else:
            moses = self._lasting or self._start({})
            self._lasting = None
        output = moses.decode(lines, is_quick)
        if len(output) < len(lines):
            self._failure = moses.failure()
        if is_quick or not moses.is_alive:
            moses.close()
        else:
            self._lasting = moses
        self._quick_seconds -= time.monotonic() - began
        return output

    def _start(self, tables: dict[Path, Path]) -> Moses:
        ini = Path(self._scratch.name, "moses.ini")
        ini.write_text(self._ini.rewritten(tables), "utf-8")
        return Moses([self._program, "-f", str(ini), *self._arguments])

    def _cut(self, lines: Sequence[str], without: Collection[str]) -> dict[Path, Path]:
        sentences = [_TAG.sub("", line).split() for line in lines]
        cuts: dict[Path, Path] = {}
        for table, index in (self._indexes or {}).items():
            cuts[table] = Path(self._scratch.name, f"table-{len(cuts)}")
            cuts[table].write_text("".join(f"{line}\n" for line in index.cut(sentences, without)), "utf-8")
        return cuts

    @cached_property
    def _indexes(self) -> dict[Path, TableIndex] | None:
        """None if some large table has none."""
        indexes = {}
        for table in self._ini.tables_by_source():
            if self._folder and f"{index_name(digest := digest_of(table))}.keys" in self._folder.files:
                indexes[table] = TableIndex(self._folder, digest)
            elif table.stat().st_size > _SMALL_TABLE:
                return None
        return indexes if self._ini.tables_by_source() else None
