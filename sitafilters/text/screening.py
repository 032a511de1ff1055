"""Which lines of a batch are too damaged to tag.

Searching every line for damage would take as long as tagging it. So the whole batch is first gone over as
an array, which clears all but a few lines.
"""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from sitafilters.text.damage import UNASSIGNED, WRONG_ENCODING, is_damaged, is_legacy_font, is_misread
from sitafilters.text.scripts import (
    CONSONANTS,
    INVISIBLES,
    JOINERS,
    LEFT_SIGNS,
    SIGNS,
    SINHALA,
    SINHALA_VIRAMA,
    TAMIL,
    ZWJ,
)

DAMAGED = "some lines are damaged or in a legacy font, and are left untagged; run sita-extract on their file"
MISREAD = f"some text {WRONG_ENCODING}, and is left untagged; save it again from the original, as UTF-8"
MIXED = "some lines have both Sinhala and Tamil, and only the longer part is read; choose it with --lang"

_SINHALA, _TAMIL, _CARRIER, _SIGN, _ODD, _LONG_A, _O = (1 << bit for bit in range(7))
_BOTH_SCRIPTS = _SINHALA | _TAMIL
_CHARACTERS = {
    _SINHALA: f"[{SINHALA}]",
    _TAMIL: f"[{TAMIL}]",
    _CARRIER: f"[{CONSONANTS}{LEFT_SIGNS}]",  # A two-part sign may be written as its parts.
    _SIGN: f"[{SIGNS}]",
    _ODD: f"[^\t\n -%'-~\xa0‐-…{SINHALA}{TAMIL}{JOINERS}{INVISIBLES}]|[{UNASSIGNED}]",
    _LONG_A: "\u0bbe",
    _O: "\u0bca",
}
_CONJUNCT_ENDS = (0x0DBA, 0x0DBB, ord(ZWJ))  # y and r
_LAST_LISTED = 0x2070  # All later characters count as this one.


def _kinds() -> NDArray[np.uint8]:
    every = "".join(map(chr, range(_LAST_LISTED + 1)))
    kinds = np.zeros(len(every), np.uint8)
    for kind, characters in _CHARACTERS.items():
        for run in re.finditer(f"(?:{characters})+", every):
            kinds[run.start() : run.end()] |= kind
    return kinds


_KINDS = _kinds()


def damaged_lines(lines: Sequence[str], warn: Callable[[str], None], one_language: bool) -> set[int]:
    """Their indexes. `one_language`: the user has said which language to read in a line that has both."""
    if not lines:
        return set()
    codes = np.frombuffer("\n".join([*lines, "\n"]).encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = _KINDS.take(codes, mode="clip")
    kinds[1:] |= ((kinds[1:] & _SIGN > 0) & (kinds[:-1] & _CARRIER == 0)) * np.uint8(_ODD)
    kinds[0] |= _ODD * bool(kinds[0] & _SIGN)
    kinds[_odd_spaces(codes, kinds)] |= _ODD
    in_line = np.bitwise_or.reduceat(kinds, np.cumsum([0, *(len(line) + 1 for line in lines[:-1])]))

    if not one_language and (in_line & _BOTH_SCRIPTS == _BOTH_SCRIPTS).any():
        warn(MIXED)
    odd = (in_line & _ODD > 0) | (in_line & (_LONG_A | _O) == _O)
    odd |= np.array(["(cid:" in line for line in lines])
    damaged = {i for i in np.flatnonzero(odd).tolist() if is_damaged(lines[i])}
    damaged |= {i for i in np.flatnonzero(in_line & _BOTH_SCRIPTS == 0).tolist() if is_legacy_font(lines[i])}
    for i in damaged:
        warn(MISREAD if is_misread(lines[i]) else DAMAGED)
    return damaged


def _odd_spaces(codes: NDArray[np.uint32], kinds: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Those inside a conjunct, among scraps of words, or before words that keep beginning alike."""
    spaces = np.flatnonzero(codes == ord(" "))
    if not len(spaces):
        return spaces
    first, second = codes[spaces + 1], codes[spaces + 2]
    odd = (codes[spaces - 1] == ord(SINHALA_VIRAMA)) & np.isin(first, _CONJUNCT_ENDS)
    odd &= codes.take(spaces - 3, mode="wrap") <= ord("(")
    lone_letters = (kinds[spaces + 1] & _CARRIER > 0) & (second <= ord(" "))
    odd |= lone_letters & (np.convolve(lone_letters, np.ones(5, np.uint8))[4:] >= 3)
    starts = first << 16 | second
    for step in (1, 2):
        alike = starts[:-step] == starts[step:]
        odd[: -3 * step] |= alike[: -2 * step] & alike[step:-step] & alike[2 * step :]
    return spaces.compress(odd)
