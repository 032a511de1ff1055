"""What all ways of typing a phrase share."""

import re

from sitafilters.languages.grammar import from_both
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import SINHALA, TAMIL, TAMIL_VIRAMA

_PIECE = re.compile(f"[\\w{SINHALA}{TAMIL}]+|\\S")
_is_letters = re.compile(f"[{SINHALA}{TAMIL} ]*").fullmatch
_LINK = re.compile(
    "|".join(f"{link}(?<!{TAMIL_VIRAMA}..)(?= {link[0]})" for link in from_both("endings", "links"))
)


def phrase_key(text: str) -> str:
    """The lookup key, without linking consonants, and however it is spaced: ඩී. එස්. is ඩී.එස්."""
    key = lookup_key(text)
    if not _is_letters(key):
        key = " ".join(_PIECE.findall(key))
    return _LINK.sub("", " ".join(key.split())) if " " in key else key
