"""The rows of a workbook's visible sheets, as a person sees them."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetVisibleEnum,
)

from sitafilters.errors import SitaError

# The reader makes room for every cell up to the farthest, so the extent is found in the XML first.
MOST_CELLS = 5_000_000
MOST_UNPACKED_BYTES = 500_000_000

_XLSX_CELL = re.compile(rb"""c [^>]*?\br=["']([A-Z]{1,3})(\d+)[^>]*(?<!/)>""")
_ODS_TAG = re.compile(
    rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[ />])"
    rb'(?:[^>]*?-repeated="(\d+)")?[^>]*?(/?)>'
)


def read_workbook(path: Path) -> dict[str, list[list[str]]]:
    # The reader knows none in this format. The rows under such a cell are reported as unfinished.
    has_merges = path.suffix.lower() != ".ods"
    try:
        if is_zipfile(path):
            _check_archive(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            return {
                sheet.name: _rows(
                    path, workbook.get_sheet_by_name(sheet.name, load_merged_cells=has_merges), has_merges
                )
                for sheet in workbook.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
            }
    except OSError as error:
        raise SitaError(f"{path}: {error.strerror or error}") from error
    except (CalamineError, BadZipFile) as error:
        raise SitaError(f"{path}: not a readable workbook ({error})") from error


def _rows(path: Path, sheet: CalamineSheet, has_merges: bool) -> list[list[str]]:
    if sheet.end:
        _check_extent(path, sheet.end[0] + 1, sheet.end[1] + 1)
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_archive(path: Path) -> None:
    with ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise SitaError(f"{path}: unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB; save it as CSV")
        for part in parts:
            if part.filename == "content.xml":
                for extent in _ods_extents(archive.read(part)):
                    _check_extent(path, *extent)
            elif "worksheets/" in part.filename:
                _check_extent(path, *_xlsx_extent(archive.read(part)))


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    cells = _XLSX_CELL.findall(xml)
    columns = (
        sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
        for letters in {letters for letters, _ in cells}
    )
    return int(cells[-1][1]) if cells else 0, max(columns, default=0)


def _ods_extents(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = widest = 0
    for tag, repeats, is_empty in _ODS_TAG.findall(xml):
        if tag == b"table":
            row = widest = 0
        elif tag == b"table-row":
            row, column = row + int(repeats or 1), 0
        else:
            column += int(repeats or 1)
            if not is_empty:
                yield row, (widest := max(widest, column))


def _check_extent(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise SitaError(
            f"{path}: a sheet has cells as far as row {rows:,} and column {columns:,}, and the limit is "
            f"{MOST_CELLS:,} cells; delete the rows and columns beyond the list"
        )
