"""An office's own spellings, read straight from its spreadsheets."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import SitaError
from sitafilters.formats.cells import without_last_bracket
from sitafilters.formats.kinds import kind_named
from sitafilters.formats.lists import NEVER, WRITTEN_FOR, Table, Warn, read_tables
from sitafilters.formats.moses_xml import LONGEST_SPAN
from sitafilters.lexicon.keys import phrase_key
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, other
from sitafilters.text.tokenize import tokenize

_MOST_REPORTED = 10


class Term(NamedTuple):
    translation: str  # tokenized; empty if the words are never to be marked
    kind: str | None


class Row(NamedTuple):
    table: Table
    index_: int
    is_shortened: bool = False  # to the words before a bracket, which may be a note on both sides

    def __str__(self) -> str:
        return self.table.place(self.index_)

    def translation(self, target: Language) -> str:
        if self.table.kinds[self.index_] == NEVER:
            return ""
        first = self.table.spellings(self.index_, target)[0]
        return without_last_bracket(first) if self.is_shortened else first


class Glossary:
    """The files are read at once, so that a bad one stops a run before it starts."""

    def __init__(self, paths: Iterable[Path], warn: Warn) -> None:
        self.files = [read_tables(path, warn) for path in dict.fromkeys(paths)]
        self._warn = warn

    def terms(self, source: Language) -> "Terms":
        return Terms(self.files, source, self._warn)


class Terms:
    """A glossary in one direction, by `phrase_key`. docs/glossary.md says which row wins a word."""

    def __init__(self, files: list[list[Table]], source: Language, warn: Warn) -> None:
        self._source, self._target, self._warn = source, other(source), warn
        self.rows: dict[str, Row] = {}
        spares: dict[str, Row] = {}
        for tables in files:
            rows, own_spares = self._index(tables)
            overruled = [(key, self.rows[key], rows[key]) for key in self.rows.keys() & rows.keys()]
            self._report(self._conflicts(overruled), "the later file wins")
            self.rows |= rows
            spares |= own_spares
        self.rows = spares | self.rows

    def __getitem__(self, key: str) -> Term:
        row = self.rows[key]
        return Term(
            " ".join(tokenize(row.translation(self._target))), kind_named(row.table.kinds[row.index_])
        )

    def is_overruled(self, table: Table, index: int, text: str) -> bool:
        """Whether another row gives this row's text another translation, and wins."""
        key = phrase_key(text)
        return bool(self._conflicts([(key, self.rows[key], Row(table, index))]))

    def _index(self, tables: list[Table]) -> tuple[dict[str, Row], dict[str, Row]]:
        """One file's row for each word, and the rows that are used only where no other has the word."""
        rows: dict[str, Row] = {}
        chosen: dict[str, Row] = {}
        spares: dict[str, Row] = {}
        repeated = []
        for table in tables:
            for index, translation in enumerate(table.sides[self._target]):
                if not translation and table.kinds[index] != NEVER:
                    continue
                row, use = Row(table, index), table.uses[index]
                for text in table.spellings(index, self._source):
                    if (key := phrase_key(text)).count(" ") >= LONGEST_SPAN:
                        self._warn(f"{row}: the entry has over {LONGEST_SPAN} words, and is not used")
                    if use == WRITTEN_FOR[self._source]:
                        chosen[key] = row
                    elif use:
                        spares.setdefault(key, row)
                    elif (earlier := rows.setdefault(key, row)) is not row:
                        repeated.append((key, earlier, row))
                    if (shorter := without_last_bracket(text)) != text:
                        spares.setdefault(phrase_key(shorter), Row(table, index, True))
        conflicts = self._conflicts([each for each in repeated if each[0] not in chosen])
        # Two spellings of a name rightly share one translation, so only the left column must be unambiguous.
        if fatal := [each for each in conflicts if each[2].table.columns.first == self._source]:
            more = f" ({len(fatal) - 1} more rows conflict)" if len(fatal) > 1 else ""
            raise SitaError(f"{self._described(*fatal[0])}; keep one{more}")
        self._report(conflicts, "the first is used")
        return rows | chosen, spares

    def _conflicts(self, pairs: list[tuple[str, Row, Row]]) -> list[tuple[str, Row, Row]]:
        differing = [
            (key, a, b)
            for key, a, b in pairs
            if phrase_key(a.translation(self._target)) != phrase_key(b.translation(self._target))
        ]
        return sorted(differing, key=lambda each: each[2].index_)

    def _report(self, conflicts: list[tuple[str, Row, Row]], outcome: str) -> None:
        for conflict in conflicts[:_MOST_REPORTED]:
            self._warn(f"{self._described(*conflict)}; {outcome}")
        if len(conflicts) > _MOST_REPORTED:
            self._warn(f"{len(conflicts) - _MOST_REPORTED} more glossary rows conflict; {outcome}")

    def _described(self, word: str, earlier: Row, later: Row) -> str:
        before, here = (row.translation(self._target) or NEVER for row in (earlier, later))
        language = LANGUAGE_NAMES[self._target]
        return " ".join(
            f"{later}: the {language} for {word} is {here} here, but {before} at {earlier}".split()
        )
