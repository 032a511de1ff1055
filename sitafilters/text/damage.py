"""Signs that a line is not sound Unicode text: a legacy font, or damage from PDF extraction."""

import re
from typing import NamedTuple

from sitafilters.languages.grammar import both_grammars
from sitafilters.text.scripts import CONSONANTS, JOINERS, LEFT_SIGNS, SIGNS, SINHALA, TAMIL


class Damage(NamedTuple):
    problem: str
    start: int  # of the first place that shows it
    end: int


LEGACY_FONT = "looks like a legacy font such as FM Abhaya or Bamini"

_LETTERS = f"{SINHALA}{TAMIL}{JOINERS}"
_WORD_START = f"(?<![{_LETTERS}\u200b])"

_PDF_DAMAGE = {
    "has a space where a joiner belongs": "|".join(
        grammar.section("spelling")("lost_joiner", str) for grammar in both_grammars()
    ),
    "has a vowel sign before its consonant": (
        f"(?:{_WORD_START}|(?<=[\u0dd0-\u0dd6\u0bbf-\u0bc2\u0bcd]))[{LEFT_SIGNS}][{CONSONANTS}]"
    ),
    "has a vowel sign cut off from its letter": f"[{_LETTERS}] +(?![{LEFT_SIGNS}][{CONSONANTS}])[{SIGNS}]",
    "has characters that were lost in conversion": r"\ufffd+|\(cid:\d+\)",
    # Word's bullets are private-use characters too, but they stand alone.
    "has characters of a private font": r"[\ue000-\uf8ff]{2,}|(?<=\S)[\ue000-\uf8ff]",
}

_SAMPLE = 400  # characters
_LATIN_WORD = re.compile("[A-Za-z].+[a-z]|[a-z].+[A-Z]|[A-Z]%[A-Z]")
_ADDRESS = re.compile(r"://|www\.|@\w+\.|&\w+;|\.(?:com|org|net|lk)\b|</|=\"|^[ap]\.m\b")
# These fonts draw letters for ASCII punctuation, capitals and accented letters, and the vowels fall anywhere.
_GARBLED = re.compile(
    r"[A-Za-z][;<>%=`~^{}|\[\]\\$+][A-Za-z]|^[;,.<][a-z]|[a-z][.,][a-z]{2}|[a-z][A-Z][a-z]?\b|[A-Za-z][À-ß§¨¾ƒ]"
    r"|^[b-df-hj-np-tv-xz]{4}|[hjkq][dfjkq]|[a-z]{2}[%<]"
)
_GARBLED_SHARE = 0.4


def find_damage(line: str) -> list[Damage]:
    """Each problem that the raw line shows, once."""
    found = [
        Damage(problem, *match.span())
        for problem, sign in _PDF_DAMAGE.items()
        if (match := re.search(sign, line))
    ]
    return [Damage(LEGACY_FONT, 0, len(line)), *found] if is_legacy_font(line) else found


def is_legacy_font(line: str) -> bool:
    """Whether the raw line's Latin letters look like Sinhala or Tamil in a font that replaces them."""
    words = [
        word for word in line[:_SAMPLE].split() if _LATIN_WORD.search(word) and not _ADDRESS.search(word)
    ]
    garbled = sum(1 for word in words if _GARBLED.search(word))
    return garbled >= max(2, _GARBLED_SHARE * len(words))
