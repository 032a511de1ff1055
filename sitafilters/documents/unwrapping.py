"""Printed lines joined into paragraphs. A line runs on only if the next word would not have fitted on it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sitafilters.documents.layout import LABEL
from sitafilters.documents.page import CELL_GAP, Page, Row, Word

# In ems.
_NARROWEST_COLUMN = 18
_SAME_COLUMN = 8  # between left edges
_SLACK = 1.5
_INDENT = 1.5
_WIDEST_SPACE = 4
_WIDEST_ADDRESS = 24
_DOUBLE_SPACING = 2.4

_ROWS_IN_A_COLUMN = 60
_PARAGRAPH_GAP = {True: 1.25, False: 1.4}  # times the usual step from line to line, after a stop and not
_NUMBERING = re.compile(r"\d{1,2}(?:\.\d{1,2})+|[IVXivx]+\.?")
_MAY_BE_A_FIGURE = re.compile(r"[\d.]+\d|\(\d\d+\)")  # News gives the day of the month in brackets.
_STOP = re.compile(r"""[.?!:]["'”’)]*$""")


class _Placed(NamedTuple):
    row: Row
    margin: float  # the right edge of its column
    step: float  # from line to line on its page


def unwrapped(pages: list[Page], always: bool = False) -> Iterator[list[Word]]:
    """With `always`, a line runs on however short it is, unless it ends in a stop."""
    paragraph: list[Word] = []
    last = None
    for placed in (placed for page in pages for placed in _placed(page.rows)):
        if last and not _runs_on(last, placed.row, always):
            yield paragraph
            paragraph = []
        first, *rest = placed.row.words
        paragraph += [first._replace(before=" ") if paragraph else first, *rest]
        last = placed
    if paragraph:
        yield paragraph


def _placed(rows: list[Row]) -> Iterator[_Placed]:
    rows = list(map(_label_joined, rows))
    steps = sorted(step for one, other in pairwise(rows) if (step := other.top - one.top) > one.em / 2)
    for i, row in enumerate(rows):
        column = rows[max(i - _ROWS_IN_A_COLUMN, 0) : i + _ROWS_IN_A_COLUMN]
        rights = sorted(
            other.right for other in column if abs(other.left - row.left) <= _SAME_COLUMN * row.em
        )
        margin = rights[-1 - len(rights) // 10]  # The few longest may be titles that run across the columns.
        step = min(steps[len(steps) // 4], _DOUBLE_SPACING * row.em) if steps else 0
        is_alone = sum("\t" in near.text for near in rows[max(i - 1, 0) : i + 2]) == 1
        yield _Placed(_gaps_closed(row) if is_alone else row, margin, step)


def _label_joined(row: Row) -> Row:
    """The gap after a clause's number does not make a table."""
    label, *rest = row.words
    if (
        rest
        and row.text.count("\t") == 1
        and (LABEL.fullmatch(label.text) or _NUMBERING.fullmatch(label.text))
    ):
        return row._replace(words=[label, rest[0]._replace(before=" "), *rest[1:]])
    return row


def _gaps_closed(row: Row) -> Row:
    """Away from any table, a gap of middling width is a stretched space."""
    rest = (
        word._replace(before=" ") if CELL_GAP < (word.left - last.right) / row.em < _WIDEST_SPACE else word
        for last, word in pairwise(row.words)
    )
    return row._replace(words=[row.words[0], *rest]) if "\t" in row.text else row


def _runs_on(placed: _Placed, following: Row, always: bool) -> bool:
    row, margin, step = placed
    has_stop = _STOP.search(row.text) is not None
    if "\t" in row.text + following.text or following.top - row.top > _PARAGRAPH_GAP[has_stop] * step:
        return False
    if (label := LABEL.match(following.text)) and (has_stop or not _MAY_BE_A_FIGURE.fullmatch(label[0])):
        return False
    if has_stop and (always or following.top <= row.top or following.left - row.left > _INDENT * row.em):
        return False
    wanted = following.words[0].right - following.left + _SLACK * row.em
    is_full = row.right + wanted > margin and margin - row.left >= _NARROWEST_COLUMN * row.em
    is_address = row.text[-1:] == following.text[-1:] == "," and margin - row.left < _WIDEST_ADDRESS * row.em
    return always or (is_full and not is_address)
