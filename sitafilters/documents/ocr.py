"""A page read twice by OCR, at two sizes, with the likelier reading of each word kept."""

from collections.abc import Callable, Iterator
from functools import cache
from statistics import fmean, median

import numpy as np
from PIL.Image import Image, Resampling

from sitafilters.documents.facts import as_meant, facts
from sitafilters.documents.page import CELL_GAP, Page, Row, Word
from sitafilters.documents.tesseract import Box, read_lines
from sitafilters.documents.words import occurrences
from sitafilters.text.damage import STRAY_SIGN
from sitafilters.text.normalize import WORD, normalize
from sitafilters.text.scripts import LANGUAGES, ZWNJ, language_of

FIRST_DPI, SECOND_DPI = 300, 200

_SLANTS = np.radians(np.arange(-4, 4.05, 0.1))
_KNOWN_BONUS = 25  # points of confidence
_NOTHING = 60  # What only one reading saw, with less confidence than this, is a speck.
_SURE = 85
_LEAST_SCRIPT_SHARE = 0.1  # of a page's words. Fewer are mostly misreadings.


def read_page(render: Callable[[int], Image]) -> Page:
    """`render` gives the page in grey, at so many dots to the inch."""
    large, small = render(FIRST_DPI), render(SECOND_DPI)
    slant = _slant(small)
    others = [box for line in read_lines(_turned(small, slant), SECOND_DPI, LANGUAGES) for box in line]
    scripts = [language_of(box.text) for box in others]
    languages = [each for each in LANGUAGES if scripts.count(each) > _LEAST_SCRIPT_SHARE * len(scripts)]
    lines = read_lines(_turned(large, slant), FIRST_DPI, languages or LANGUAGES)
    return Page([row for line in lines if (row := _row(line, others)).words], large.height * 72 / FIRST_DPI)


def _slant(picture: Image) -> float:
    """In degrees. At the right one, the ink falls into the fewest rows."""
    pixels = np.asarray(picture.reduce(2))
    ys, xs = np.nonzero(pixels < 0.75 * np.median(pixels))

    def sharpness(slant: float) -> float:
        rows = np.bincount((ys + xs * np.tan(slant) + pixels.shape[1]).astype(int))
        return float(np.square(rows, dtype=float).sum())

    return round(float(np.degrees(max(sorted(_SLANTS, key=abs), key=sharpness))), 1)


def _turned(picture: Image, slant: float) -> Image:
    return picture.rotate(-slant, Resampling.BICUBIC, fillcolor=int(np.median(np.asarray(picture))))


def _row(line: list[Box], others: list[Box]) -> Row:
    top, bottom = median(box.top for box in line), median(box.bottom for box in line)
    em = max(
        box.bottom - box.top
        for box in sorted(line, key=lambda box: box.bottom - box.top)[: len(line) // 2 + 1]
    )
    beside = [
        box
        for box in others
        if top < (box.top + box.bottom) / 2 < bottom
        and box.right > line[0].left
        and box.left < line[-1].right
    ]
    words: list[Word] = []
    for own, other in _rivals(line, beside):
        chosen = max(own, other, key=_likelihood)
        agreed = list(map(_text, own)) == list(map(_text, other))
        for box in filter(_text, chosen):
            before = "\t" if words and box.left - words[-1].right > CELL_GAP * em else " "
            is_sure = agreed and box.confidence >= _SURE
            words.append(Word(_text(box), box.left, box.right, before, is_sure, by_ocr=True))
    return Row(words, bottom - em, em)


def _rivals(own: list[Box], others: list[Box]) -> Iterator[tuple[list[Box], list[Box]]]:
    """The two readings of each stretch of a line, cut where both have a space."""
    sides: tuple[list[Box], list[Box]] = ([], [])
    right = None
    for left, side, box in sorted(
        (box.left, side, box) for side, boxes in enumerate((own, others)) for box in boxes
    ):
        if right is not None and left >= right:
            yield sides
            sides = ([], [])
        sides[side].append(box)
        right = max(right or 0, box.right)
    yield sides


def _likelihood(reading: list[Box]) -> float:
    def score(box: Box) -> float:
        words = WORD.findall(_text(box))
        is_known = bool(words) and all(len(word) > 2 and occurrences(word) for word in words)
        return box.confidence + _KNOWN_BONUS * (is_known - bool(STRAY_SIGN.search(_text(box))))

    return fmean(map(score, reading)) if reading else _NOTHING


def _text(box: Box) -> str:
    """Tesseract reads a table's rules as bars."""
    return as_meant(normalize(box.text.translate(_never_printed()))).strip("|")


@cache
def _never_printed() -> dict[int, str]:
    """Tesseract also writes a ZWNJ after most viramas."""
    own = (pair for language in LANGUAGES for pair in facts(language, "ocr")("never", dict).items())
    return {ord(read): printed for read, printed in (*own, (ZWNJ, ""))}
