"""Bilingual lists, as spreadsheets save them. The scripts tell which column is which."""

import csv
from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import read_lines
from sitafilters.text.normalize import normalize
from sitafilters.text.scripts import LANGUAGES, Language, language_of

_SEPARATORS = "\t,;|"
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
    lines = list(read_lines(path))
    separator = max(_SEPARATORS, key=lambda candidate: _bilingual_rows(lines[:200], candidate))
    rows = _rows(path, lines, separator)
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


def _rows(path: Path, lines: list[str], separator: str) -> list[list[str]]:
    rows = []
    for number, line in enumerate(lines, 1):
        # Row by row, so that a stray quote cannot swallow the rows below it.
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
        except csv.Error as error:
            if "\r" in line:
                raise InputError(path, number, "lines end in CR alone; save with LF or CRLF") from error
            cells = line.split(separator)
        rows.append([" ".join(normalize(cell).split()) for cell in cells])
    return rows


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
