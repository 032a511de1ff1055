"""Signs that a line is not sound Unicode text: a legacy font, or damage from PDF extraction."""

import re
from functools import cache
from typing import NamedTuple

from sitafilters.languages.grammar import both_grammars
from sitafilters.text.normalize import MISPLACED_SIGN, WORD, normalize
from sitafilters.text.scripts import CONSONANTS, JOINERS, LEFT_SIGNS, SIGNS, SINHALA, TAMIL


class Damage(NamedTuple):
    problem: str
    start: int  # of the first place that shows it
    end: int


LEGACY_FONT = "looks like a legacy font such as FM Abhaya or Bamini"
WRONG_ENCODING = "looks like UTF-8 that was read as Windows-1252"
VISUAL_ORDER = "has a vowel sign before its consonant"
LOST_JOINER = "has a space where a joiner belongs"
_MISSPELT = "has a vowel sign that belongs to no letter"

_LETTERS = f"{SINHALA}{TAMIL}{JOINERS}"
_FOREIGN = "\x01-\x08\x0e-\x1f\x80-\x9fÀ-ÖØ-öø-\u02af\u0370-\u052f\u1e00-\u1fff"  # controls and letters
JOINER_ENTITY = "&(?:zwn?j|shy|#820[345]|#x200[B-Db-d]);"
UNASSIGNED = "\u0d80\u0d84\u0d97-\u0d99\u0db2\u0dbc\u0dbe\u0dbf\u0dc7-\u0dc9\u0dcb-\u0dce\u0dd5\u0dd7"
_WRONG_LETTERS = (
    # The space was given letters, so that they begin every word or stand between all.
    rf" ([{_LETTERS}]{{2}})(?:\S*(?: +\1\S*){{3}}|(?: +\S+ +\1(?!\S)){{3}})"
    # Letters were dropped, and left scraps of words.
    rf"| [{CONSONANTS}](?: (?:\S+ )?[{CONSONANTS}](?!\S)){{2}}"
    # Tamil's long a came out as the o that ends in the same stroke.
    r"|^(?=[^\u0bbe]*\Z)(?:[^\u0bca]*\S\S\u0bca){3}"
)

_SIGNS_OF = {
    VISUAL_ORDER: MISPLACED_SIGN.pattern,
    "has a vowel sign cut off from its letter": f"[{_LETTERS}] +(?![{LEFT_SIGNS}]+[{CONSONANTS}])[{SIGNS}]",
    "has characters that were lost in conversion": r"\ufffd+|\(cid:\d+\)",
    # Word's bullets are private-use characters too, but they stand alone.
    "has characters of a private font": r"[\ue000-\uf8ff]{2,}|(?<=\S)[\ue000-\uf8ff]",
    "has foreign characters inside a word": (
        f"[{_FOREIGN}][{_LETTERS}]|[{_LETTERS}][{_FOREIGN}]|[{UNASSIGNED}]"
    ),
    "has an HTML entity inside a word": f"[{_LETTERS}]{JOINER_ENTITY}",
    "has the wrong letters": _WRONG_LETTERS,
}
STRAY_SIGN = re.compile(f"(?<![{CONSONANTS}{JOINERS}◌])[{SIGNS}]")
is_misread = re.compile("(?:à[¶·®¯].?){2}").search
_IN_EITHER_ORDER = re.compile(f"[{LEFT_SIGNS}][{CONSONANTS}]")
# A left sign before a whole two-part sign, or after a virama. PDF files give these, and typists do not.
_REORDERED_BY_A_PDF = re.compile(
    f"[{LEFT_SIGNS}][{CONSONANTS}][\u0dda\u0ddc\u0ddd\u0bca\u0bcb](?<![{CONSONANTS}]...)|\u0dca\u0dd9[{CONSONANTS}]"
)
_WORDS_FOR_A_TYPO = 12  # One misspelt word among so many is a slip of the typist's.

_SAMPLE = 400  # characters
_LATIN_WORD = re.compile("[A-Za-z].+[a-z]|[a-z].+[A-Z]|[A-Z]%[A-Z]")
ADDRESS = re.compile(r"://|www\.|@\w+\.|&\w+;|\.(?:com|org|net|lk)\b|</|=\"|^[ap]\.m\b")
# These fonts draw letters for ASCII punctuation, capitals and accented letters, and the vowels fall anywhere.
_GARBLED = re.compile(
    r"[A-Za-z][;<>%=`~^{}|\[\]\\$+][A-Za-z]|^[;,.<][a-z]|[a-z][.,][a-z]{2}|[a-z][A-Z][a-z]?\b|[A-Za-z][À-ß§¨¾ƒ]"
    r"|^[b-df-hj-np-tv-xz]{4}|[hjkq][dfjkq]|[a-z]{2}[%<]"
)
_ACCENTS_ONLY = re.compile("[¡-ÿ]{3}")  # Some layouts leave ASCII to English, and use the upper half.
_GARBLED_SHARE = 0.4


def find_damage(line: str) -> list[Damage]:
    """Each problem that the raw line shows, once."""
    if match := is_misread(line):
        return [Damage(WRONG_ENCODING, *match.span())]
    matches = {problem: sign.search(line) for problem, sign in _signs().items()}
    if not any(matches.values()):
        matches = {_MISSPELT: next(iter(_misspelt(line)), None)}
    found = [Damage(problem, *match.span()) for problem, match in matches.items() if match]
    return [Damage(LEGACY_FONT, 0, len(line)), *found] if is_legacy_font(line) else found


def is_damaged(line: str) -> bool:
    """Whether the raw line is beyond what normalising mends, so that its names would be guesswork."""
    problems = {damage.problem for damage in find_damage(line)}
    if problems - {VISUAL_ORDER, _MISSPELT} or _REORDERED_BY_A_PDF.search(line):
        return True
    words = WORD.findall(line)
    if VISUAL_ORDER in problems and sum(1 for word in words if _IN_EITHER_ORDER.search(word)) > 1:
        return True  # A word that is possible either way round may be in the wrong order too.
    return bool(problems) and len(_misspelt(line)) > min(1, len(words) / _WORDS_FOR_A_TYPO)


def _misspelt(line: str) -> list[re.Match[str]]:
    irregular = (word for word in WORD.finditer(line) if STRAY_SIGN.search(word[0]))
    return [word for word in irregular if STRAY_SIGN.search(normalize(word[0]))]


@cache
def _signs() -> dict[str, re.Pattern[str]]:
    lost_joiner = "|".join(grammar.section("spelling")("lost_joiner", str) for grammar in both_grammars())
    signs = {LOST_JOINER: lost_joiner, **_SIGNS_OF}
    return {problem: re.compile(sign) for problem, sign in signs.items()}


def is_legacy_font(line: str) -> bool:
    """Whether the raw line's Latin letters look like Sinhala or Tamil in a font that replaces them."""
    words = [
        word
        for word in line[:_SAMPLE].split()
        if (_LATIN_WORD.search(word) or _ACCENTS_ONLY.search(word)) and not ADDRESS.search(word)
    ]
    garbled = sum(1 for word in words if _GARBLED.search(word) or _ACCENTS_ONLY.search(word))
    return garbled >= max(2, _GARBLED_SHARE * len(words))
