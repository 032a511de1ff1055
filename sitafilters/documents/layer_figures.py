"""A text layer with the wrong letters mostly has the right figures, which OCR may have misread."""

import re

from sitafilters.documents.page import Page, Row, Word
from sitafilters.text.scripts import language_of

_FIGURE = re.compile(r"\(?(?:[-A-Z/]*\d[-\d.,:/%]*\d[-A-Z\d/%]*|[IVX]+|[ivx]+)\)?[.,:]?")
# What OCR makes of digits and Roman numerals.
_LIKE_A_FIGURE = re.compile(r".*\d.*|\(?[IVXivxl|\]]+\)?[.,:]?")
_LEAST_OVERLAP = 0.6


def with_layer_figures(reading: Page, layer: Page) -> Page:
    return reading._replace(rows=[_with_figures(row, layer) for row in reading.rows])


def _with_figures(row: Row, layer: Page) -> Row:
    figures = [
        word
        for own in layer.rows
        if abs(own.top + own.em - row.top - row.em) < own.em * 0.6
        for word in own.words
        if _FIGURE.fullmatch(word.text) and not word.by_ocr
    ]

    def exact(word: Word) -> Word:
        same = [figure for figure in figures if _overlap(figure, word) >= _LEAST_OVERLAP]
        if same and _LIKE_A_FIGURE.fullmatch(word.text) and not language_of(word.text):
            return word._replace(text=same[0].text, is_sure=True)
        return word

    return row._replace(words=list(map(exact, row.words)))


def _overlap(one: Word, other: Word) -> float:
    shared = min(one.right, other.right) - max(one.left, other.left)
    return shared / (max(one.right, other.right) - min(one.left, other.left) or 1)
