"""The cells of a table that was saved as text."""

import csv
import io
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sitafilters.errors import InputError
from sitafilters.formats.sheets import WORD_JOINER

_SEPARATORS = "\t;,"  # The first wins a tie, since text has the most commas.
_SAMPLE = 200  # rows
_FORMULA_STARTS = tuple("=+-@")


def read_csv(path: Path, text: str) -> tuple[list[list[str]], str]:
    """The rows, and the separator that cuts the most of them alike."""
    separator = max(_SEPARATORS, key=lambda separator: _rows_alike(text, separator))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows: list[list[str]] = []
    start = 1
    try:
        for row in reader:
            rows.append(row)
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, start, f"this row is not valid CSV ({error}); check its quotes") from error
    return rows, separator


def format_csv(rows: list[list[str]], separator: str, line_end: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def as_text(translation: str, cell: str) -> str:
    """A cell's translation, with an invisible character before it if a spreadsheet would run it."""
    is_formula = translation != cell and translation.lstrip(' "').startswith(_FORMULA_STARTS)
    return WORD_JOINER + translation if is_formula else translation


def _rows_alike(text: str, separator: str) -> tuple[int, int]:
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        widths.update(len(row) for row in islice(rows, _SAMPLE) if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))
