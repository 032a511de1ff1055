"""Bilingual lists, as offices type them."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from sys import intern
from typing import NamedTuple

from sitafilters.errors import SitaError, SitaWarning
from sitafilters.formats.cells import may_be_wrapped, script_of, spellings
from sitafilters.formats.columns import DASHES, NEVER_WORDS, Columns, Row, find_columns, first_row, next_list
from sitafilters.formats.files import OPENERS
from sitafilters.formats.kinds import kind_named
from sitafilters.formats.sheets import WORKBOOKS, Sheet, read_sheets
from sitafilters.text.normalize import normalize
from sitafilters.text.scripts import LANGUAGE_NAMES, LANGUAGES, Language, language_of, other

Warn = Callable[[str], None]

NEVER = "never"  # the kind of a row whose words are never to be marked

# A cell with one of these settles which row is used where several have the same word.
WRITTEN_FOR = {language: f"from {name}" for language, name in LANGUAGE_NAMES.items()}
SPARE = "kept as spare"
UNAPPROVED = "not approved"  # A mined row has this cell until someone has looked at it.

USES = frozenset({*WRITTEN_FOR.values(), SPARE})
_MARKS = NEVER_WORDS | USES
_SUFFIXES = {".tsv", ".csv", ".txt", *WORKBOOKS}
_LATIN = re.compile(r"\d*[A-Za-z][ -~]*")
_NOT_YET = re.compile(r"(?i)(?:to ?do|tb[acd]|n/?a|nil|none|null|pending|unknown|check|same|x+|.*\?)\W*")
_BETWEEN_SIDES = re.compile(r"\s+[-–—]\s+|\s*[=:]\s*")

_UNFINISHED = "the row lacks its Sinhala or Tamil and is passed over"
_WAITING = "the row is not approved yet, and is passed over"
_MISPLACED = "the row's words are not in the list's columns, and it is passed over"
_WRAPPED = "the lines of a cell are read as alternatives; if they are one phrase, remove the line break"


class Pair(NamedTuple):
    si: str
    ta: str
    kind: str = ""  # the row's `type` cell, if the list has that column

    def side(self, language: Language) -> str:
        return self[LANGUAGES.index(language)]


class Table:
    """One list of a sheet. `sides`, `kinds` and `uses` have a cell, as typed or empty, for each of `rows`."""

    def __init__(self, name: str, top: list[Row], rows: list[Row], columns: Columns) -> None:
        self.name, self.top, self.rows, self.columns = name, top, rows, columns
        self.moved: dict[int, tuple[int, int]] = {}  # for a row that has them elsewhere: its left and right
        self._problems: defaultdict[str, list[int]] = defaultdict(list)
        self._has_begun = bool(top)  # Until then a row of one language is a title.
        self._padding = [""] * (max(columns[1:]) + 2)
        self._languages = columns.first, other(columns.first)
        left, right, self.kinds, self.uses = zip(*map(self._read, range(len(rows))), strict=True)
        self.sides: dict[Language, tuple[str, ...]] = dict(zip(self._languages, (left, right), strict=True))

    def place(self, index: int) -> str:
        return f"{self.name}:{len(self.top) + index + 1}"

    def spellings(self, index: int, language: Language) -> list[str]:
        return spellings(self.sides[language][index], self.sides[other(language)][index])

    def problems(self) -> Iterator[str]:
        for problem, (index, *more) in self._problems.items():
            yield f"{self.place(index)}: {problem}" + f" ({len(more)} more rows like it)" * bool(more)

    def _read(self, index: int) -> tuple[str, str, str, str]:
        cells = [*map(str.strip, self.rows[index]), *self._padding]
        if UNAPPROVED in cells:
            self._problems[_WAITING].append(index)
            return "", "", "", ""
        _, left, right, typed = self.columns
        if (script_of(cells[left]), script_of(cells[right])) != self._languages:
            if found := self._found_elsewhere(cells):
                left, right = self.moved[index] = found
                typed = next((i for i, cell in enumerate(cells) if kind_named(cell)), -1)
            else:
                return self._one_sided(index, cells)
        self._has_begun = True
        if may_be_wrapped(cells[left], cells[right]) or may_be_wrapped(cells[right], cells[left]):
            self._problems[_WRAPPED].append(index)
        return cells[left], cells[right], *_marks(cells, typed)

    def _found_elsewhere(self, cells: Row) -> tuple[int, int] | None:
        """The sides of a row that has them the other way round, or that has slipped sideways."""
        scripts = list(map(script_of, cells))
        _, left, right, _ = self.columns
        for start in (left, *range(len(cells) - right + left)):
            pair = start, start + right - left
            if (scripts[pair[1]], scripts[pair[0]]) == self._languages and start == left:
                return pair[1], pair[0]
            if (scripts[pair[0]], scripts[pair[1]]) == self._languages:
                return pair
        return None

    def _one_sided(self, index: int, cells: Row) -> tuple[str, str, str, str]:
        pair = [cells[self.columns.left], cells[self.columns.right]]
        if script_of(pair[0]) == self._languages[1] or script_of(pair[1]) == self._languages[0]:
            pair.reverse()
            self.moved[index] = self.columns.right, self.columns.left
        scripts = list(map(script_of, pair))
        sides = [
            cell if script == own else ""
            for cell, script, own in zip(pair, scripts, self._languages, strict=True)
        ]
        kind, use = _marks(cells, self.columns.kind)
        has_both = set(LANGUAGES) <= set(map(script_of, cells))
        if not any(sides):
            if has_both and self._has_begun:
                self._problems[_MISPLACED].append(index)
            return "", "", "", ""
        lacking = sides.index("")
        if kind == NEVER or pair[lacking] in DASHES:
            kind = NEVER
        elif _is_latin_translation(pair[lacking]) and not has_both:
            sides[lacking] = pair[lacking]
        elif self._has_begun:
            self._problems[_UNFINISHED].append(index)
        return sides[0], sides[1], kind, use


def _marks(cells: Row, typed: int) -> tuple[str, str]:
    if _MARKS.isdisjoint(cells):
        return intern(cells[typed]), ""
    kind = cells[typed] if NEVER_WORDS.isdisjoint(cells) else NEVER
    return kind, next((cell for cell in cells if cell in USES), "")


def _is_latin_translation(cell: str) -> bool:
    return bool(_LATIN.fullmatch(cell)) and not _NOT_YET.fullmatch(cell) and not kind_named(cell)


def _warn(message: str) -> None:
    warnings.warn(message, SitaWarning, stacklevel=3)


def read_tables(path: Path, warn: Warn = _warn) -> list[Table]:
    """The lists in a file. One with nothing under its headings has none."""
    tables: list[Table] = []
    unread = []
    for sheet in read_sheets(path):
        found = list(_tables(sheet)) or list(_tables(_with_sides_apart(sheet)))
        tables += found
        if not found and (text := "".join(map("".join, sheet.rows[first_row(sheet.rows) :])).strip()):
            unread.append((sheet.name, language_of(text)))
    if unread and not tables:
        raise SitaError(
            f"{path}: found no Sinhala and Tamil columns; save them as xlsx, or as CSV or TSV in UTF-8"
        )
    for name, language in unread:
        if language:
            warn(f"{name}: the sheet has no Sinhala and Tamil columns and is passed over")
    for table in tables:
        for problem in table.problems():
            warn(problem)
    return tables


def _tables(sheet: Sheet) -> Iterator[Table]:
    start = first_row(sheet.rows)
    top, rows = sheet.rows[:start], sheet.rows[start:]
    headings = top[-1] if top else []
    if not rows or not (columns := find_columns(headings, rows)):
        return
    sides = "".join(
        cell for row in rows for cell in row[columns.left : columns.right + 1 : columns.right - columns.left]
    )
    if sides.strip() and not script_of(sides):  # The letters were lost in saving, or are of a legacy font.
        return
    if cut := next_list(headings, rows, columns):
        yield from _tables(Sheet(sheet.name, [row[:cut] for row in sheet.rows]))
        yield from _tables(Sheet(sheet.name, [row[cut:] for row in sheet.rows]))
    else:
        yield Table(sheet.name, top, rows, columns)


def _with_sides_apart(sheet: Sheet) -> Sheet:
    """For a list typed into one column, with a dash or the like between its sides."""
    rows = [[side for cell in row for side in _BETWEEN_SIDES.split(cell, 1)] for row in sheet.rows]
    return Sheet(sheet.name, rows)


def read_pairs(path: Path) -> list[Pair]:
    """The normalised pairs of a list: each alternative, with the first of the other side."""
    pairs = []
    for table in read_tables(path):
        for index, kind in enumerate(table.kinds):
            si, ta = (table.spellings(index, language) for language in LANGUAGES)
            if si and ta and kind != NEVER and table.uses[index] != SPARE:
                for sides in [*((each, ta[0]) for each in si), *((si[0], each) for each in ta[1:])]:
                    pairs.append(Pair(*(" ".join(normalize(cell).split()) for cell in (*sides, kind))))
    return pairs


def list_files(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the lists in it."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
        elif found := sorted(filter(_is_list, path.iterdir())):
            files += found
        else:
            raise SitaError(f"{path}: the folder holds no .tsv, .csv, .txt or .xlsx list")
    return files


def _is_list(file: Path) -> bool:
    """Not a backup, a hidden file, or the lock file of an open workbook."""
    unpacked = file.with_suffix("") if file.suffix.lower() in OPENERS else file
    return unpacked.suffix.lower() in _SUFFIXES and not file.name.startswith((".", "~$")) and file.is_file()


def read_all_pairs(paths: Iterable[Path]) -> list[Pair]:
    return [pair for file in list_files(paths) for pair in read_pairs(file)]
