"""Words in their places on a page, whether a text layer, OCR or a text file gave them."""

from typing import NamedTuple

CELL_GAP = 1.8  # in ems. Justified text seldom stretches a space so far.


class Word(NamedTuple):
    text: str
    left: float
    right: float
    before: str = " "  # a tab where it begins a cell
    is_sure: bool = True
    by_ocr: bool = False


class Row(NamedTuple):
    """One line as it was printed. It has at least one word."""

    words: list[Word]
    top: float
    em: float  # the size of its letters

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return text_of(self.words)


class Page(NamedTuple):
    rows: list[Row]  # in the order in which they are read
    height: float | None = None  # A text file's pages have no margins to measure.

    @property
    def text(self) -> str:
        return "\n".join(row.text for row in self.rows)


def text_of(words: list[Word]) -> str:
    return "".join(word.before + word.text for word in words).removeprefix(words[0].before)
