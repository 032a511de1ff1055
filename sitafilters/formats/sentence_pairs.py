"""Sentence pairs, and their plain form: Sinhala, a tab, Tamil, a tab, a score."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import InputError
from sitafilters.formats.files import read_lines
from sitafilters.text.scripts import language_of


class SentencePair(NamedTuple):
    si: str
    ta: str
    score: float = 1.0
    document: str = ""


def format_tsv(pairs: Iterable[SentencePair]) -> Iterator[str]:
    return (f"{pair.si}\t{pair.ta}\t{pair.score:.3f}\n" for pair in pairs)


def read_tsv(path: Path) -> Iterator[SentencePair]:
    """The two sides, in either order. A line in neither script, such as a heading, is passed over."""
    for number, line in enumerate(read_lines(path), 1):
        sides = [" ".join(cell.split()) for cell in line.split("\t")[:2]]
        if language_of(line):
            if len(sides) < 2:
                raise InputError(path, number, "expected Sinhala, a tab and Tamil, as sita-align writes them")
            first, second = sides
            is_swapped = (language_of(first), language_of(second)) == ("ta", "si")
            yield SentencePair(second, first) if is_swapped else SentencePair(first, second)
