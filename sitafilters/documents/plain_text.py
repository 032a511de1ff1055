"""A text file's lines as pages, so that they are unwrapped as a PDF's are."""

import re

from sitafilters.documents.page import Page, Row, Word

_EM = 1.6  # characters
_WORD = re.compile(r"(\s*)(\S+)")
_WIDEST = 160  # characters. Nobody wraps text wider.
_FULL = 0.75  # of the width
_FEWEST_BROKEN_OFF = 2


def is_wrapped(lines: list[str]) -> bool:
    """Whether the longest lines break off in the middle of sentences, which end on other lines."""
    lines = [line.strip() for line in lines if "\t" not in line.strip()]
    lengths = sorted(map(len, filter(None, lines))) or [0]
    width = lengths[-1 - len(lengths) // 50]
    full = [line for line in lines if line and len(line) >= _FULL * width]
    broken_off = sum(not line.endswith((".", "?", "!")) for line in full)
    return (
        width <= _WIDEST
        and broken_off >= max(_FEWEST_BROKEN_OFF, len(full) / 2)
        and any(re.search(r"[^\d\s.]{2}[.?!]$", line) for line in lines)
    )


def pages_of(lines: list[str]) -> list[Page]:
    """A form feed begins a page."""
    return [
        Page([_row(line, number) for number, line in enumerate(page.split("\n")) if line.strip()])
        for page in "\n".join(lines).split("\f")
    ]


def _row(line: str, number: int) -> Row:
    words = [Word(word[2], word.start(2), word.end(), word[1]) for word in _WORD.finditer(line)]
    return Row(words, number * _EM, _EM)
