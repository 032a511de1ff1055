"""Bilingual lists, as spreadsheets save them. The scripts tell which column is which."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import SitaError
from sitafilters.formats.files import read_lines
from sitafilters.text.normalize import normalize
from sitafilters.text.scripts import LANGUAGES, Language, language_of

_SEPARATORS = "\t,;|"
_LINES_PER_ROW = 10
_SUFFIXES = {".tsv", ".csv", ".txt"}
_TYPE_HEADINGS = {"type", "kind", "category", "වර්ගය", "வகை"}
_SINHALA_HEADINGS = {"si", "sin", "sinhala", "sinhalese", "සිංහල", "சிங்களம்"}
_TAMIL_HEADINGS = {"ta", "tam", "tamil", "දෙමළ", "தமிழ்"}


class Pair(NamedTuple):
    si: str
    ta: str
    kind: str = ""  # the row's `type` cell, if the list has that column

    def side(self, language: Language) -> str:
        return self.si if language == "si" else self.ta


def read_pairs(path: Path) -> list[Pair]:
    """The normalised pairs of a list. Titles, headings and rows that lack a side are passed over."""
    lines = [part for line in read_lines(path) for part in line.split("\r")]
    separator = max(_SEPARATORS, key=lambda candidate: _bilingual_rows(lines[:200], candidate))
    rows = list(_rows(lines, separator))
    columns = _columns(path, rows)
    pairs: list[Pair] = []
    type_column = -1
    for row in rows:
        cells = dict(enumerate(row))
        if not pairs:
            folded = [cell.casefold() for cell in row]
            type_column = next((i for i, cell in enumerate(folded) if cell in _TYPE_HEADINGS), type_column)
            if _SINHALA_HEADINGS.intersection(folded) and _TAMIL_HEADINGS.intersection(folded):
                continue
        sides = {language_of(cells.get(column, "")): cells.get(column, "") for column in columns}
        if "si" in sides and "ta" in sides:
            pairs.append(Pair(sides["si"], sides["ta"], cells.get(type_column, "")))
    return pairs


def list_files(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the lists in it."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
        elif found := [file for file in path.iterdir() if _SUFFIXES.intersection(file.suffixes)]:
            files += sorted(found)
        else:
            raise SitaError(f"{path}: the folder holds no .tsv, .csv or .txt list")
    return files


def read_all_pairs(paths: Iterable[Path]) -> list[Pair]:
    return [pair for file in list_files(paths) for pair in read_pairs(file)]


def _bilingual_rows(lines: list[str], separator: str) -> int:
    return sum({*map(language_of, line.split(separator))}.issuperset(LANGUAGES) for line in lines)


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    done = 0
    while done < len(lines):
        cells, length = _first_row(lines[done : done + _LINES_PER_ROW], separator)
        yield [" ".join(normalize(cell).split()) for cell in cells]
        done += length


def _first_row(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Its cells, and how many lines it takes. A stray quote is text, and cannot swallow the rows below it."""
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    with suppress(csv.Error):
        cells = next(reader)
        if not any("\n" in cell and _bilingual_rows([cell], separator) for cell in cells):
            return cells, reader.line_num
    return lines[0].split(separator), 1


def _columns(path: Path, rows: list[list[str]]) -> tuple[int, int]:
    """The first two columns that hold a pair, passing over sparse ones such as notes."""
    counts = Counter(
        (i, j)
        for row in rows
        for (i, first), (j, second) in combinations(enumerate(map(language_of, row)), 2)
        if first and second and first != second
    )
    if not counts:
        raise SitaError(f"{path}: found no Sinhala and Tamil columns with tabs, commas or semicolons between")
    return min(columns for columns, count in counts.items() if count > 0.8 * max(counts.values()))
