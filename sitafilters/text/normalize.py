"""One spelling for text that looks the same: `normalize` for output, `lookup_key` for comparing."""

import re
import unicodedata

from sitafilters.text.scripts import (
    CONSONANTS,
    INVISIBLES,
    JOINERS,
    LEFT_SIGNS,
    SIGNS,
    SINHALA,
    SINHALA_CODAS,
    SINHALA_CONSONANTS,
    SINHALA_VIRAMA,
    SINHALA_VOWEL_SIGNS,
    SINHALA_VOWELS,
    TAMIL,
    TAMIL_VIRAMA,
    TAMIL_VOWELS,
    ZWJ,
    ZWNJ,
)

# Text made of ordinary syllables, which is nearly all text, needs none of the repairs below.
_IRREGULAR = re.compile(
    f"[^{CONSONANTS}{SINHALA_VOWELS}{TAMIL_VOWELS}\u0b83 -~‘’“”–]"
    f"(?<![{CONSONANTS}][{SIGNS}])(?<![^{SINHALA_CODAS}][{SINHALA_CODAS}])"
    f"(?<![{CONSONANTS}]{SINHALA_VIRAMA}{ZWJ}(?=[{SINHALA_CONSONANTS}]))"
)

_INVISIBLE = re.compile(f"[{INVISIBLES}]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")

_CONJUNCT = f"[{CONSONANTS}](?:{SINHALA_VIRAMA}{ZWJ}[{SINHALA_CONSONANTS}]){{0,2}}"

# Sequences that are drawn like another letter or sign. None is a correct spelling of anything.
_LOOK_ALIKES = {
    "අ\u0dcf": "ආ",
    "අ\u0dd0": "ඇ",
    "අ\u0dd1": "ඈ",
    "උ\u0ddf": "ඌ",
    "එ\u0dca": "ඒ",
    "එ\u0dd9": "ඓ",
    "ඔ\u0dca": "ඕ",
    "ඔ\u0ddf": "ඖ",
    "\u0dd9\u0dd9": "\u0ddb",
    "\u0dd8\u0dd8": "\u0df2",
    "\u0dcf\u0dd9": "\u0ddc",
    "\u0dcf\u0dda": "\u0ddd",
    "\u0dda\u0dcf": "\u0ddd",
    "\u0dca\u0dd9": "\u0dda",
    "\u0dcf\u0dca\u0dd9": "\u0ddd",
    # A PDF file may give the right half of a two-part sign as the whole sign.
    **{"\u0dd9" + whole: whole for whole in "\u0dda\u0ddc\u0ddd\u0dde"},
    "\u0bc6\u0bca": "\u0bca",
    "\u0bc7\u0bcb": "\u0bcb",
    "\u2010": "-",
    "\u2011": "-",  # the hyphen at which a line may not break
    "\u0df4": ".",  # the old Sinhala full stop
    "அ\u0bbe": "ஆ",
    "\u0bbe\u0bc6": "\u0bca",
    "\u0bbe\u0bc7": "\u0bcb",
    # The sign ா stands in for ர, and the second half of ௌ for ள.
    **{
        typed + sign: meant + sign
        for typed, meant in {
            "\u0bbe": "ர",
            "\u0bca": "\u0bc6ர",
            "\u0bcb": "\u0bc7ர",
            "\u0bcc": "\u0bc6ள",
        }.items()
        for sign in "\u0bbf\u0bc0\u0bcd"
    },
}
_LOOK_ALIKE = re.compile("|".join(sorted(_LOOK_ALIKES, key=len, reverse=True)))

_REORDERINGS = [
    (re.compile(f"([{JOINERS}])[{JOINERS}]+"), r"\1"),
    # A vowel sign, or a second joiner, typed before a rakaransaya or yansaya.
    (
        re.compile(f"(?<=[{SINHALA_CONSONANTS}])([{SINHALA_VOWEL_SIGNS}]?){ZWJ}?({SINHALA_VIRAMA}{ZWJ}[රය])"),
        r"\2\1",
    ),
]

# A left sign that cannot belong to what stands before it.
MISPLACED_SIGN = re.compile(
    f"(?:(?<![{SINHALA}{TAMIL}{JOINERS}◌])"
    f"|(?<=[\u0d82\u0d85-\u0d90\u0d92-\u0d96\u0dd0-\u0dd6{TAMIL_VOWELS}\u0bbf-\u0bc2{TAMIL_VIRAMA}]))"
    f"([{LEFT_SIGNS}]{{1,2}})({_CONJUNCT})"
)
_SIGN_AND_CONSONANT = re.compile(f"(\u0dd9\u0dd9|[{LEFT_SIGNS}])({_CONJUNCT})")
_SIGN_IN_PLACE = re.compile(f"[{LEFT_SIGNS}](?![{LEFT_SIGNS}{CONSONANTS}])")
WORD = re.compile(f"[{SINHALA}{TAMIL}{JOINERS}◌]+")

_JOINER = re.compile(
    f"(?P<spelling>(?<={SINHALA_VIRAMA}){ZWJ}(?=[{SINHALA_CONSONANTS}])"  # conjuncts
    f"|(?<=[{SINHALA_CONSONANTS}]){ZWJ}(?={SINHALA_VIRAMA}[{SINHALA_CONSONANTS}])"  # touching letters
    f"|(?<=[{SINHALA_VIRAMA}{TAMIL_VIRAMA}]){ZWNJ}(?=[{CONSONANTS}])"  # a ligature kept apart
    f"|(?<=[^\\s!-~{SINHALA}{TAMIL}])[{JOINERS}](?![{SINHALA}{TAMIL}]))"  # other scripts, emoji
    f"|[{JOINERS}]"
)
_REPEATED_SIGN = re.compile(f"([{SIGNS}{SINHALA_CODAS}])\\1+|([ඒඕ\u0dda\u0ddd]){SINHALA_VIRAMA}+")
_MANY_MARKS = re.compile(r"([^\w\s]{128})")


def _nfc(text: str) -> str:
    """NFC sorts a run of combining marks in quadratic time, so a run far longer than any real one is cut."""
    return "".join([unicodedata.normalize("NFC", piece) for piece in _MANY_MARKS.split(text)])


def logical_order(text: str) -> str:
    """Text that has every left sign before its consonant, as it is drawn, with each put after it."""
    return _SIGN_AND_CONSONANT.sub(r"\2\1", text)


def _reordered(word: re.Match[str]) -> str:
    """One misplaced sign shows that the word's others are too, unless one of them is plainly in place."""
    if MISPLACED_SIGN.search(word[0]) and not _SIGN_IN_PLACE.search(word[0]):
        return logical_order(word[0])
    return MISPLACED_SIGN.sub(r"\2\1", word[0])


def normalize(text: str) -> str:
    """The text in NFC, without invisible characters or stray joiners, and with mistyped signs mended."""
    if not _IRREGULAR.search(text):
        return text
    text = _nfc(_CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    for pattern, replacement in _REORDERINGS:
        text = pattern.sub(replacement, text)
    text = WORD.sub(_reordered, text)
    text = _nfc(_JOINER.sub(r"\g<spelling>", text))
    text = _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], text)
    return _nfc(_REPEATED_SIGN.sub(r"\1\2", text))


def lookup_key(text: str) -> str:
    """What all spellings of the text share: its normal form without joiners, and with one Tamil Sri."""
    return normalize(text).replace(ZWJ, "").replace(ZWNJ, "").replace("ஶ", "ஸ")


def visible(text: str) -> str:
    """The text in NFC and without format characters: what scores compare, since it mends nothing."""
    return _nfc("".join(c for c in text if unicodedata.category(c) != "Cf"))
