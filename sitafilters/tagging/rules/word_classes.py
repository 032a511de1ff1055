"""A letter for each token, saying what it could be part of. The rules are patterns over these letters."""

import re
from collections.abc import Mapping, Sequence

from sitafilters.languages.grammar import AFTER, BEFORE, both_grammars
from sitafilters.text.abbreviations import initial_pattern
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import (
    SIGNS,
    SINHALA,
    SINHALA_CODAS,
    TAMIL,
    VIRAMAS,
)

PLAIN = "_"

# The letter for each kind of word in calendar.tsv and titles.tsv.
_LETTERS = {
    "month": "M",
    "month with ending": "M",
    "old month": "L",  # Most of these are also names or common words.
    "weekday": "W",
    "year word": "y",
    "month word": "m",
    "day word": "d",
    "hour word": "h",
    "ordinal": "o",
    "part of day": "a",
    "near day": "e",  # News follows these with the day's number in brackets.
    "range": "r",
    "no date": "q",
    BEFORE: "t",
    AFTER: "u",
}
_OTHER_WORDS = {"r": "- –", "t": "Mr. Mrs. Ms. Dr.", ",": ", ;", ".": ".", "(": "(", ")": ")"}


def _calendar_words(kind: str) -> list[str]:
    entries = (entry for grammar in both_grammars() for entry in grammar.calendar if entry.kind == kind)
    return [key.rstrip("*") for entry in entries for key in entry.keys]


_ENDING = f"[{SINHALA}{TAMIL}]*"
_NO_QUANTITY = f"(?!{'|'.join(_calendar_words('no date'))}){_ENDING}"
_YEAR = r"(?:1[5-9]|20)\d\d"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_HOUR = r"(?:[01]?\d|2[0-4])"

_NUMBERS = re.compile(
    # a Full date, a Year, the Number of a day, a Clock time, and one that could as well be a decimal (K)
    f"(?P<F>(?:{_YEAR}(?P<a>[./-]){_MONTH}(?P=a){_DAY}|{_DAY}(?P<b>[./-]){_MONTH}(?P=b){_YEAR}){_ENDING})"
    f"|(?P<Y>{_YEAR}(?:[/-](?:20)?\\d\\d)?{_NO_QUANTITY})"
    f"|(?P<O>{_DAY}-?(?:{'|'.join(_calendar_words('ordinal'))}){_ENDING})"
    f"|(?P<N>{_DAY}{_NO_QUANTITY})"
    f"|(?P<C>{_HOUR}:[0-5]\\d(?::[0-5]\\d)?{_NO_QUANTITY})"
    f"|(?P<K>{_HOUR}\\.[0-5]\\d{_NO_QUANTITY})"
)
_INITIALS = re.compile(f"(?:{initial_pattern()}\\.)+")
_ORPHAN_SIGN = re.compile(f"[{SIGNS}◌{SINHALA_CODAS}\ufffd\ue000-\uf8ff]+")
_SHORTEST_STEM = 3


class WordClasses:
    """Beside the letters above: i for initials, x for what cannot be in a name, and those in `learned`."""

    def __init__(self, learned: Mapping[str, str]) -> None:
        self._words = dict(learned)
        self._stems: dict[str, list[tuple[str, str]]] = {}
        self._words |= {word: letter for letter, words in _OTHER_WORDS.items() for word in words.split()}
        for grammar in both_grammars():
            self._words |= {form: _LETTERS[title.place] for form, title in grammar.title_forms.items()}
            for keys, _, kind, _ in grammar.calendar:
                for key in keys:
                    if key.endswith("*"):
                        stem = key[:-1].rstrip(VIRAMAS)
                        self._stems.setdefault(stem[:_SHORTEST_STEM], []).append((stem, _LETTERS[kind]))
                    else:
                        self._words[key] = _LETTERS[kind]
        self._letter = WordCache(self._classify, limit=150_000).__getitem__

    def of(self, tokens: Sequence[str]) -> str:
        return "".join(map(self._letter, tokens))

    def _classify(self, token: str) -> str:
        key = lookup_key(token)
        if letter := self._words.get(key):
            return letter
        for stem, letter in self._stems.get(key[:_SHORTEST_STEM], ()):
            if key.startswith(stem):
                return letter
        if key[:1].isdigit():
            return ((match := _NUMBERS.fullmatch(key)) and match.lastgroup) or PLAIN
        if key.endswith("."):
            return "i" if _INITIALS.fullmatch(key) else PLAIN
        return "x" if _ORPHAN_SIGN.fullmatch(key) else PLAIN
