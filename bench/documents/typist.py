"""Unicode text as it would be typed in a legacy font."""

import re
import unicodedata
from functools import cache

from sitafilters.documents.legacy import LegacyFont
from sitafilters.text.normalize import normalize
from sitafilters.text.scripts import CONSONANTS, SINHALA_VIRAMA, ZWJ, language_of

# Letters that are typed as the parts that they are drawn with.
_PARTS = {
    "\u0d86": "\u0d85\u0dcf",
    "\u0d87": "\u0d85\u0dd0",
    "\u0d88": "\u0d85\u0dd1",
    "\u0d8c": "\u0d8b\u0ddf",
    "\u0d92": "\u0d91\u0dca",
    "\u0d93": "\u0dd9\u0d91",
    "\u0d96": "\u0d94\u0ddf",
    "\u0df2": "\u0dd8\u0dd8",
    "\u0ddb": "\u0dd9\u0dd9",
    "\u0bd7": "\u0bb3",
}
_LEFT_SIGN = re.compile(
    f"([{CONSONANTS}](?:{SINHALA_VIRAMA}{ZWJ}[{CONSONANTS}])*)([\u0dd9\u0bc6\u0bc7\u0bc8]+)"
)


def typed(word: str, font: LegacyFont) -> str:
    """An English word, a figure, or a mark whose key draws a letter, is typed in another font."""
    if re.search("[A-Za-z]", word) or not (language_of(word) or word in font.letters.values()):
        return word
    parts = unicodedata.normalize("NFD", normalize(word)).translate(str.maketrans(_PARTS))
    keys, drawn = _keyboard(font)
    return drawn.sub(lambda match: keys[match[0]], _LEFT_SIGN.sub(r"\2\1", parts))


@cache
def _keyboard(font: LegacyFont) -> tuple[dict[str, str], re.Pattern[str]]:
    keys = {unicodedata.normalize("NFD", drawn): key for key, drawn in reversed(font.letters.items())}
    keys.setdefault(ZWJ, "")
    longest_first = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    return keys, re.compile(f"(?:{longest_first})(?<!{SINHALA_VIRAMA}(?={ZWJ}[\u0dba\u0dbb]))")
