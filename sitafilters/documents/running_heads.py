"""Running heads and page numbers, known by coming again at the edge of page after page."""

import re
from collections import Counter

from sitafilters.documents.page import Page, Row

_EDGE_ROWS = 3
_EDGE_SHARE = 0.13  # of the page's height
_LEAST_SHARE = 0.4  # of the pages. Left and right pages may have different heads.
_PAGE_NUMBER = re.compile(r"(?i:page)?[-–(\[ ]*\d{1,3}(?: ?(?:/|of) ?\d{1,3})?[-–)\] ]*")
_NOT_WORDS = re.compile(r"[\s!-/:-@]")


def without_running_heads(pages: list[Page]) -> list[Page]:
    edges = [{i: _keys(page.rows[i], number) for i in _edge_rows(page)} for number, page in enumerate(pages)]
    counts = Counter(key for rows in edges for key in set().union(*rows.values()))
    running = {key for key, count in counts.items() if count >= max(2, _LEAST_SHARE * len(pages))}
    kept = []
    for page, rows in zip(pages, edges, strict=True):
        tops = [row.top for row in page.rows]
        dropped = {
            i
            for i, keys in rows.items()
            if keys & running
            or (_PAGE_NUMBER.fullmatch(page.rows[i].text) and tops[i] in (min(tops), max(tops)))
        }
        kept.append(page._replace(rows=[row for i, row in enumerate(page.rows) if i not in dropped]))
    return kept


def _edge_rows(page: Page) -> list[int]:
    order = sorted(range(len(page.rows)), key=lambda i: page.rows[i].top)
    if not page.height:
        return order[:1] + order[-1:]
    outer = order[:_EDGE_ROWS] + order[-_EDGE_ROWS:]
    return [i for i in outer if not _EDGE_SHARE < page.rows[i].top / page.height < 1 - _EDGE_SHARE]


def _keys(row: Row, page_number: int) -> set[tuple[object, ...]]:
    """What it would share with the same head on another page, where one number may count the pages."""
    text = row.text
    if text.count("\t") > 2:
        return set()  # a table's row, or its heading
    return {(_NOT_WORDS.sub("", text),)} | {
        (_NOT_WORDS.sub("", text[: number.start()] + text[number.end() :]), int(number[0]) - page_number)
        for number in re.finditer(r"(?<!\S)\d{1,4}(?![^\s/])", text)
    }
