"""The cells of a bilingual table, from a workbook or from text with any usual separator."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sitafilters.formats.cells import script_of
from sitafilters.formats.files import read_lines
from sitafilters.text.scripts import LANGUAGES, SINHALA, TAMIL

WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})

_SEPARATORS = "\t,;|"
WORD_JOINER = "\u2060"  # which the review page puts before what a spreadsheet would run
_LINES_PER_ROW = 50
_SAMPLE = 200  # lines
_has_sinhala, _has_tamil = (re.compile(f"[{script}]").search for script in (SINHALA, TAMIL))


class Sheet(NamedTuple):
    name: str  # for messages
    rows: list[list[str]]  # with the empty ones, so that they are numbered as in a spreadsheet


def read_sheets(path: Path) -> list[Sheet]:
    if path.suffix.lower() in WORKBOOKS:
        from sitafilters.formats.workbooks import read_workbook

        sheets = read_workbook(path)
        return [
            Sheet(f"{path}[{name}]" if len(sheets) > 1 else str(path), rows) for name, rows in sheets.items()
        ]
    lines = "\r".join(read_lines(path)).replace(WORD_JOINER, "").split("\r")
    sample = list(islice(filter(_is_bilingual, lines), _SAMPLE)) or lines[:_SAMPLE]
    separator = max(_SEPARATORS, key=lambda candidate: _separating(candidate, sample))
    return [Sheet(str(path), list(_rows(lines, separator)))]


def _is_bilingual(text: str) -> bool:
    return bool(_has_sinhala(text) and _has_tamil(text))


def _separating(separator: str, lines: list[str]) -> tuple[int, int]:
    """How many lines it cuts between the two languages, and how many it cuts at all."""
    cut = [set(map(script_of, line.split(separator))) for line in lines if separator in line]
    return sum(scripts >= set(LANGUAGES) for scripts in cut), len(cut)


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    done = 0
    while done < len(lines):
        cells, length = lines[done].split(separator), 1
        if '"' in lines[done]:
            cells, length = _quoted_row(lines[done : done + _LINES_PER_ROW], separator) or (cells, length)
        yield cells
        done += length


def _quoted_row(lines: list[str], separator: str) -> tuple[list[str], int] | None:
    """Its cells, and how many lines it takes. A stray quote is text, and cannot swallow the rows below it."""
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    with suppress(csv.Error):
        cells = next(reader)
        if reader.line_num == 1 or not any(
            "\n" in cell and separator in cell and _is_bilingual(cell) for cell in cells
        ):
            return cells, reader.line_num
    return None
