"""Sentence pairs, and their plain form: Sinhala, a tab, Tamil, a tab, a score."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import InputError
from sitafilters.formats.sheets import read_sheets
from sitafilters.text.scripts import language_of


class SentencePair(NamedTuple):
    si: str
    ta: str
    score: float = 1.0
    document: str = ""


def format_tsv(pairs: Iterable[SentencePair]) -> Iterator[str]:
    return (f"{pair.si}\t{pair.ta}\t{pair.score:.3f}\n" for pair in pairs)


def read_tsv(path: Path) -> Iterator[SentencePair]:
    """Also after a spreadsheet has saved it. A row in neither script, such as a heading, is passed over."""
    for name, rows in read_sheets(path):
        for number, cells in enumerate(rows, 1):
            if language_of("".join(cells)):
                if len(cells) < 2:
                    raise InputError(name, number, "expected Sinhala, a tab and Tamil, as sita-align writes")
                first, second = (" ".join(cell.split()) for cell in cells[:2])
                is_swapped = (language_of(first), language_of(second)) == ("ta", "si")
                yield SentencePair(second, first) if is_swapped else SentencePair(first, second)
