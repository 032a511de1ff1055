"""Printed lines joined into paragraphs. A line runs on only if the next word would not have fitted on it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sitafilters.documents.layout import LABEL
from sitafilters.documents.page import Page, Row, Word

# In ems.
_NARROWEST_COLUMN = 18
_SAME_COLUMN = 8  # between left edges
_SLACK = 1.5
_INDENT = 1.5

_PARAGRAPH_GAP = 1.25  # times the usual step from line to line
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
    for row in rows:
        rights = sorted(other.right for other in rows if abs(other.left - row.left) < _SAME_COLUMN * row.em)
        # The few longest may be titles that run across the columns.
        margin = rights[-1 - len(rights) // 10] if rights else row.right
        yield _Placed(row, margin, min(steps[len(steps) // 4], 2.4 * row.em) if steps else 0)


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


_NUMBERING = re.compile(r"\d{1,2}(?:\.\d{1,2})+|[IVXivx]+\.?")


def _runs_on(placed: _Placed, following: Row, always: bool) -> bool:
    row, margin, step = placed
    if "\t" in row.text + following.text or following.top - row.top > _PARAGRAPH_GAP * step:
        return False
    has_stop = _STOP.search(row.text) is not None
    # A figure such as 2.5 begins a clause only after a stop.
    if (label := LABEL.match(following.text)) and (has_stop or not label[0][-1].isdigit()):
        return False
    if has_stop and (always or following.top <= row.top or following.left - row.left > _INDENT * row.em):
        return False
    wanted = following.words[0].right - following.left + _SLACK * row.em
    return always or (row.right + wanted > margin and margin - row.left >= _NARROWEST_COLUMN * row.em)
