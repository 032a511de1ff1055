"""Grapheme clusters that keep conjuncts whole, as Unicode's own clusters do not."""

import re

from sitafilters.languages.grammar import from_both
from sitafilters.text.scripts import JOINERS, SINHALA_CONSONANTS, SINHALA_VIRAMA, ZWJ

WORD_BREAK = "▁"
_ESCAPED_WORD_BREAK = "\\▁"

# Combining marks of the Latin and Indic blocks. The Indic blocks share one layout.
_MARKS = "\u0300-\u036f\ufe0f\u0d81-\u0d83\u0dca-\u0ddf\u0df2\u0df3\u0b82\u0bbe-\u0bcd\u0bd7" + "".join(
    f"{chr(block + first)}-{chr(block + last)}"
    for block in (0x900, 0x980, 0xA00, 0xA80, 0xB00, 0xC00, 0xC80, 0xD00)
    for first, last in ((0x01, 0x03), (0x3C, 0x3C), (0x3E, 0x4D), (0x55, 0x57), (0x62, 0x63))
)

GRAPHEME = re.compile(
    f"(?:{'|'.join(from_both('spelling', 'ligatures'))}"
    f"|[{SINHALA_CONSONANTS}](?:(?:{SINHALA_VIRAMA}{ZWJ}|{ZWJ}{SINHALA_VIRAMA})[{SINHALA_CONSONANTS}])*"
    f"|\\S)[{_MARKS}{JOINERS}]*"
    "|\\s"
)


def graphemes(text: str) -> list[str]:
    """The clusters of the text, which joined give the text back."""
    return GRAPHEME.findall(text)


def spell_out(line: str) -> str:
    """The line as space-separated clusters, with a mark between its words."""
    words = (" ".join(graphemes(word)).replace(WORD_BREAK, _ESCAPED_WORD_BREAK) for word in line.split())
    return f" {WORD_BREAK} ".join(words)


def join_spelled(line: str) -> str:
    """Undo `spell_out`."""
    return "".join(
        " " if cluster == WORD_BREAK else cluster.replace(_ESCAPED_WORD_BREAK, WORD_BREAK)
        for cluster in line.split()
    )
