"""Bilingual lists, as spreadsheets save them. The scripts tell which column is which."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from pathlib import Path
from sys import intern
from typing import NamedTuple

from sitafilters.errors import SitaError
from sitafilters.formats.kinds import kind_named
from sitafilters.formats.sheets import WORKBOOKS, Sheet, read_sheets
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import SINHALA, TAMIL, Language

NEVER = "never"  # the kind of a row whose words are never to be marked

_SUFFIXES = {".tsv", ".csv", ".txt", *WORKBOOKS}
_HEADING_ROWS = 20
_SAMPLE = 1000  # rows

_TYPE_HEADINGS = {"type", "kind", "category", "වර්ගය", "வகை"}
_SINHALA_HEADINGS = {"si", "sin", "sinhala", "sinhalese", "සිංහල", "සිංහලෙන්", "சிங்களம்", "சிங்கள", "சிங்களப்"}
_TAMIL_HEADINGS = {"ta", "tam", "tamil", "දෙමළ", "දෙමල", "දෙමළෙන්", "தமிழ்", "தமிழ்ப்", "தமிழ்ச்", "தமிழில்"}
_OTHER_HEADINGS = set(
    "name names word term text source target translation in"
    " නම නාමය වචනය පදය යෙදුම මූලය පරිවර්තනය பெயர் சொல் பதம் மூலம் மொழிபெயர்ப்பு".split()
)
_HEADINGS = _SINHALA_HEADINGS | _TAMIL_HEADINGS | _OTHER_HEADINGS
_NEVER_WORDS = {
    written(words)
    for words in ("never", "never mark", "never mark this", "do not mark")
    for written in (str.lower, str.upper, str.capitalize, str.title)
}
_DASHES = {"-", "–", "—"}
_first_letter = re.compile(f"(?P<si>[{SINHALA}])|(?P<ta>[{TAMIL}])").search


class Pair(NamedTuple):
    si: str
    ta: str
    kind: str = ""  # the row's `type` cell, if the list has that column

    def side(self, language: Language) -> str:
        return self.si if language == "si" else self.ta


class Table(NamedTuple):
    """A sheet's rows as typed, column by column. A side that a row lacks is empty."""

    name: str
    first: Language  # that of the left column
    numbers: list[int]
    si: list[str]
    ta: list[str]
    kinds: list[str]


def read_pairs(path: Path) -> list[Pair]:
    """The normalised pairs of a list. Titles, headings and rows that lack a side are passed over."""
    return [
        Pair(*(" ".join(normalize(cell).split()) for cell in (si, ta, kind)))
        for table in read_tables(path)
        for si, ta, kind in zip(table.si, table.ta, table.kinds, strict=True)
        if si and ta and kind != NEVER
    ]


def read_tables(path: Path) -> list[Table]:
    """The sheets that hold a list. A file with nothing under its headings has none."""
    sheets = [(sheet, _first_row(sheet.rows)) for sheet in read_sheets(path)]
    tables = [table for sheet, start in sheets if (table := _table(sheet, start))]
    if not tables and any(
        cell.strip() for sheet, start in sheets for row in sheet.rows[start:] for cell in row
    ):
        raise SitaError(
            f"{path}: found no Sinhala and Tamil columns; save them as xlsx, or as CSV or TSV in UTF-8"
        )
    return tables


def list_files(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the lists in it."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
        elif found := [file for file in path.iterdir() if _SUFFIXES.intersection(file.suffixes)]:
            files += sorted(found)
        else:
            raise SitaError(f"{path}: the folder holds no .tsv, .csv, .txt or .xlsx list")
    return files


def read_all_pairs(paths: Iterable[Path]) -> list[Pair]:
    return [pair for file in list_files(paths) for pair in read_pairs(file)]


def _script(cell: str) -> str | None:
    return letter.lastgroup if (letter := _first_letter(cell)) else None


def _table(sheet: Sheet, start: int) -> Table | None:
    headings, rows = sheet.rows[start - 1] if start else [], sheet.rows[start:]
    if not (columns := _columns(headings, rows)):
        return None
    left, right = columns
    typed = _type_column(headings, rows)
    padding = [""] * (max(right, typed) + 1)
    first = Counter(_script(row[left]) for row in rows[:_SAMPLE] if len(row) > left)
    table = Table(sheet.name, "ta" if first["ta"] > first["si"] else "si", [], [], [], [])
    for number, row in enumerate(rows, start + 1):
        cells = [*map(str.strip, row), *padding]
        sides = {_script(cells[right]): cells[right], _script(cells[left]): cells[left]}
        if "si" in sides or "ta" in sides:
            is_never = sides.get(None) in _DASHES or not _NEVER_WORDS.isdisjoint(cells)
            table.numbers.append(number)
            table.si.append(sides.get("si", ""))
            table.ta.append(sides.get("ta", ""))
            table.kinds.append(NEVER if is_never else intern(cells[typed]))
    return table


def _first_row(rows: list[list[str]]) -> int:
    """Where the entries begin: under the headings, if only titles stand above those."""
    pairs = 0
    for number, row in enumerate(rows[:_HEADING_ROWS], 1):
        words = list(map(_words, row))
        headings = [cell for cell in words if cell and cell <= _HEADINGS]
        named = [any(cell & names for cell in headings) for names in (_SINHALA_HEADINGS, _TAMIL_HEADINGS)]
        is_pair = {"si", "ta"} <= set(map(_script, row))
        # සිංහල beside சிங்களம் is an entry, and so is a pair of words for "name" anywhere but at the top.
        if all(named) or (len(headings) > 1 and not any(named) and not pairs and not _has_entry(row, words)):
            return 0 if pairs > 1 else number
        pairs += is_pair
    return 0


def _words(cell: str) -> set[str]:
    return set(lookup_key(cell).casefold().replace("(", " ").replace(")", " ").split())


def _has_entry(row: list[str], words: list[set[str]]) -> bool:
    return {"si", "ta"} <= {_script(cell) for cell, own in zip(row, words, strict=True) if own - _HEADINGS}


def _columns(headings: list[str], rows: list[list[str]]) -> tuple[int, int] | None:
    """The first two columns that hold a pair, passing over sparse ones such as notes."""

    def doubt(column: int) -> tuple[bool, bool]:
        """Whether no language heads it, and whether it repeats itself as a column of categories does."""
        cells = [row[column] for row in rows[:_SAMPLE] if len(row) > column and row[column].strip()]
        heading = _words("".join(headings[column : column + 1]))
        return heading.isdisjoint(_SINHALA_HEADINGS | _TAMIL_HEADINGS), 2 * len(set(cells)) < len(cells)

    for pairs_in in (_bilingual_cells, _never_cells):
        if counts := Counter(islice((pair for row in rows for pair in pairs_in(row)), _SAMPLE)):
            full = sorted(pair for pair, count in counts.items() if count > 0.8 * max(counts.values()))
            return min(full, key=lambda pair: sorted(map(doubt, pair), reverse=True))
    return None


def _bilingual_cells(row: list[str]) -> Iterator[tuple[int, int]]:
    scripts = [(column, script) for column, script in enumerate(map(_script, row)) if script]
    return ((i, j) for (i, first), (j, second) in combinations(scripts, 2) if first != second)


def _never_cells(row: list[str]) -> Iterator[tuple[int, int]]:
    marks = [column for column, cell in enumerate(row) if cell.strip() in _NEVER_WORDS | _DASHES]
    return ((min(i, j), max(i, j)) for i in marks[:1] for j, cell in enumerate(row) if _script(cell))


def _type_column(headings: list[str], rows: list[list[str]]) -> int:
    """The column headed `type`, or else the first that mostly names kinds; -1 if there is none."""
    for column, heading in enumerate(headings):
        if heading.strip().casefold() in _TYPE_HEADINGS:
            return column
    balance: Counter[int] = Counter()
    for row in rows[:_SAMPLE]:
        for column, cell in enumerate(map(str.strip, row)):
            if cell and cell not in _NEVER_WORDS and any(map(_script, row)):
                balance[column] += 1 if kind_named(cell) else -1
    return min((column for column, votes in balance.items() if votes > 0), default=-1)
