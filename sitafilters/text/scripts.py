"""The two languages and their scripts. The upper-case strings are bodies of regex character classes."""

import re
from typing import Literal

Language = Literal["si", "ta"]
LANGUAGES: tuple[Language, ...] = ("si", "ta")
LANGUAGE_NAMES: dict[Language, str] = {"si": "Sinhala", "ta": "Tamil"}

ZWNJ = "\u200c"
ZWJ = "\u200d"
JOINERS = ZWNJ + ZWJ
INVISIBLES = "\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"  # those that spell nothing

SINHALA = "\u0d80-\u0dff"
SINHALA_VOWELS = "\u0d85-\u0d96"
SINHALA_CONSONANTS = "\u0d9a-\u0dc6"
SINHALA_VOWEL_SIGNS = "\u0dcf-\u0ddf\u0df2\u0df3"
SINHALA_VIRAMA = "\u0dca"
SINHALA_CODAS = "\u0d82\u0d83"  # the anusvara and the visarga

TAMIL = "\u0b80-\u0bff"
TAMIL_VOWELS = "\u0b85-\u0b94"
TAMIL_CONSONANTS = "\u0b95-\u0bb9"
TAMIL_VOWEL_SIGNS = "\u0bbe-\u0bcc\u0bd7"
TAMIL_VIRAMA = "\u0bcd"

VIRAMAS = SINHALA_VIRAMA + TAMIL_VIRAMA
CONSONANTS = SINHALA_CONSONANTS + TAMIL_CONSONANTS
SIGNS = SINHALA_VOWEL_SIGNS + SINHALA_VIRAMA + TAMIL_VOWEL_SIGNS + TAMIL_VIRAMA
# Signs that are drawn to the left of their consonant, so that typists and PDF files put them first.
LEFT_SIGNS = "\u0dd9\u0ddb\u0bc6-\u0bc8"

_SINHALA_RUN = re.compile(f"[{SINHALA}][{SINHALA}{JOINERS} ]*")
_TAMIL_RUN = re.compile(f"[{TAMIL}][{TAMIL}{JOINERS} ]*")
_WORD = {
    "si": re.compile(f"[{SINHALA_VOWELS}{SINHALA_CONSONANTS}][{SINHALA}{JOINERS}]*"),
    "ta": re.compile(f"[\u0b83{TAMIL_VOWELS}{TAMIL_CONSONANTS}][{TAMIL}{JOINERS}]*"),
}


def language_of(text: str) -> Language | None:
    """The language whose script covers more of the text; None if it has neither."""
    # Most text has one script, and the high bytes of its characters show that ten times as fast as a search.
    high_bytes = text.encode("utf-16-be", "surrogatepass")[::2]
    if ord(TAMIL[0]) >> 8 not in high_bytes:
        return "si" if _SINHALA_RUN.search(text) else None
    if ord(SINHALA[0]) >> 8 not in high_bytes:
        return "ta" if _TAMIL_RUN.search(text) else None
    sinhala = sum(map(len, _SINHALA_RUN.findall(text)))
    tamil = sum(map(len, _TAMIL_RUN.findall(text)))
    if not sinhala and not tamil:
        return None
    return "si" if sinhala >= tamil else "ta"


def other(language: Language) -> Language:
    return "ta" if language == "si" else "si"


def is_word(token: str, language: Language) -> bool:
    """Whether the token starts with a letter and is written in the language's script alone."""
    return _WORD[language].fullmatch(token) is not None


is_consonant = re.compile(f"[{CONSONANTS}]").fullmatch
is_sign = re.compile(f"[{SIGNS}]").fullmatch
