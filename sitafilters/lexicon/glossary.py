"""An office's own spellings, read straight from its spreadsheets."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import SitaError
from sitafilters.formats.kinds import kind_named
from sitafilters.formats.lists import NEVER, Table, read_tables
from sitafilters.formats.moses_xml import LONGEST_SPAN
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import JOINERS, LANGUAGE_NAMES, SINHALA, TAMIL, Language, other
from sitafilters.text.tokenize import tokenize

Warn = Callable[[str], None]

_MOST_REPORTED = 10
_LETTER = f"\\w{SINHALA}{TAMIL}{JOINERS}"
_NEEDLESS_SPACE = re.compile(f" (?:(?![{_LETTER}])|(?<![{_LETTER}] ))")
_is_plain = re.compile(f"[{SINHALA}{TAMIL}]++(?: [{SINHALA}{TAMIL}]++)*+").fullmatch


class Term(NamedTuple):
    translation: str  # tokenized; empty if the words are never to be marked
    kind: str | None


class _Row(NamedTuple):
    table: Table
    index_: int

    def __str__(self) -> str:
        return f"{self.table.name}:{self.table.numbers[self.index_]}"


def term_key(text: str) -> str:
    """The lookup key, however the text is spaced around punctuation: ඩී. එස්. is ඩී.එස්."""
    key = lookup_key(text)
    return key if _is_plain(key) else _NEEDLESS_SPACE.sub("", " ".join(key.split()))


class Glossary:
    """The files are read at once, so that a bad one stops a run before it starts."""

    def __init__(self, paths: Iterable[Path], warn: Warn) -> None:
        self._files = [read_tables(path) for path in dict.fromkeys(paths)]
        self._warn = warn
        for tables in self._files:
            for table in tables:
                _report_unfinished(table, warn)

    def terms(self, source: Language) -> "Terms":
        return Terms(self._files, source, self._warn)


class Terms:
    """A glossary in one direction, by `term_key`. Of two files the later wins; within one, the first row."""

    def __init__(self, files: list[list[Table]], source: Language, warn: Warn) -> None:
        self._source, self._warn = source, warn
        self._rows: dict[str, _Row] = {}
        for tables in files:
            rows = self._index(tables)
            overruled = [(self._rows[key], rows[key]) for key in self._rows.keys() & rows.keys()]
            self._report(self._conflicts(overruled), "the later file wins")
            self._rows |= rows
        self._keys = sorted(self._rows)

    def __contains__(self, key: str) -> bool:
        return key in self._rows

    def __getitem__(self, key: str) -> Term:
        table, index = self._rows[key]
        return Term(" ".join(tokenize(self._target(table, index))), kind_named(table.kinds[index]))

    def has_prefix(self, letters: str) -> bool:
        place = bisect_left(self._keys, letters)
        return place < len(self._keys) and self._keys[place].startswith(letters)

    def _index(self, tables: list[Table]) -> dict[str, _Row]:
        rows: dict[str, _Row] = {}
        repeated = []
        for table in tables:
            words, translations = (table.si, table.ta) if self._source == "si" else (table.ta, table.si)
            for index, (text, translation, kind) in enumerate(
                zip(words, translations, table.kinds, strict=True)
            ):
                if text and (translation or kind == NEVER):
                    row = _Row(table, index)
                    if (earlier := rows.setdefault(key := term_key(text), row)) is not row:
                        repeated.append((earlier, row))
                    if key.count(" ") >= LONGEST_SPAN:
                        self._warn(f"{row}: the entry has over {LONGEST_SPAN} words, and is not used")
        conflicts = self._conflicts(repeated)
        # Two spellings of a name rightly share one translation, so only the left column must be unambiguous.
        if fatal := [pair for pair in conflicts if pair[1].table.first == self._source]:
            more = f" ({len(fatal) - 1} more rows conflict)" if len(fatal) > 1 else ""
            raise SitaError(f"{self._described(*fatal[0])}; keep one{more}")
        self._report(conflicts, "the first is used")
        return rows

    def _target(self, table: Table, index: int) -> str:
        return "" if table.kinds[index] == NEVER else (table.ta if self._source == "si" else table.si)[index]

    def _conflicts(self, pairs: list[tuple[_Row, _Row]]) -> list[tuple[_Row, _Row]]:
        differing = [(a, b) for a, b in pairs if term_key(self._target(*a)) != term_key(self._target(*b))]
        return sorted(differing, key=lambda pair: pair[1].index_)

    def _report(self, conflicts: list[tuple[_Row, _Row]], outcome: str) -> None:
        for pair in conflicts[:_MOST_REPORTED]:
            self._warn(f"{self._described(*pair)}; {outcome}")
        if len(conflicts) > _MOST_REPORTED:
            self._warn(f"{len(conflicts) - _MOST_REPORTED} more glossary rows conflict; {outcome}")

    def _described(self, earlier: _Row, later: _Row) -> str:
        word = (later.table.si if self._source == "si" else later.table.ta)[later.index_]
        before, here = (self._target(*row) or NEVER for row in (earlier, later))
        language = LANGUAGE_NAMES[other(self._source)]
        return " ".join(
            f"{later}: the {language} for {word} is {here} here, but {before} at {earlier}".split()
        )


def _report_unfinished(table: Table, warn: Warn) -> None:
    """Rows with one side only, other than the titles at the top."""
    finished = [bool(si and ta) or kind == NEVER for si, ta, kind in zip(*table[-3:], strict=True)]
    top = finished.index(True) if any(finished) else 0
    if unfinished := [index for index in range(top, len(finished)) if not finished[index]]:
        more = f", as are {len(unfinished) - 1} more" if len(unfinished) > 1 else ""
        warn(f"{_Row(table, unfinished[0])}: the row lacks its Sinhala or Tamil and is passed over{more}")
