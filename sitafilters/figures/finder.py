"""Where a sentence's figures are. Each token gets a letter, and a figure is a pattern over those."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sitafilters.languages.endings import figure_endings
from sitafilters.languages.grammar import Grammar
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import JOINERS, SINHALA, TAMIL

# The roots and endings that a word could have.
Readings = Callable[[str], Iterable[tuple[str, str]]]

LETTERS = re.compile(f"[{SINHALA}{TAMIL}{JOINERS}]+")
has_digit = re.compile(r"(?<!&#)(?<![\d])\d").search  # The digits of an escape are no figure.
is_roman = re.compile("(?=[IVX]{1,6}$)X{0,3}(?:IX|IV|V?I{0,3})|ii|iii|iv|vi{1,3}|ix|xi{1,3}").fullmatch
_is_year = re.compile(r"(?:19|20)\d\d").fullmatch
_is_amount = re.compile(r"\d[\d,.]*").fullmatch
_SHORTEST_JOINED_UNIT = 3  # letters. Fewer may be part of a reference number.

SIGN, CURRENCY, QUALIFIER, SCALE, UNIT, PERIOD, LABEL, HOUR, MONTH = "gcxsuvlhm"
NUMBER, YEAR, COUNT = "nyq"  # A count has an ending that only quantities take.
ENDED = "d"  # A number with another ending, after which no unit is its own: "the 5th month".
ONE = "o"  # A scale with an ending that makes it one of its kind: "a thousand".
ENDING, CLAUSE, OTHER = "ek_"
_MEASURES = (CURRENCY, SCALE, UNIT, PERIOD)
_KINDS = {
    **{"sign": SIGN, "currency": CURRENCY, "qualifier": QUALIFIER, "scale": SCALE},
    **{"unit": UNIT, "period": PERIOD, "label": LABEL, "hour": HOUR},
}
# A label before a number that the sentence goes on from is worded otherwise: "Act No. 12 of 2016".
_EITHER_WAY = r"(?<=\()k(?=\))|^k(?=\))|[nyd]m[nyd]?(?![eE])|m[nyd](?![eE])|h[nyd][eE]?|l[nyd](?=,|$)|"
_UNITS_FIRST = re.compile(_EITHER_WAY + r"(?:s*(?:g|x*[cu]|x)s*|s+|v(?=s*(?:q|[nyd]E))s*)?[nyqd][eE]?|[gc]?o")
_UNITS_LAST = re.compile(_EITHER_WAY + r"(?:(?:g|x*c)[nyqd]s*|[ny]s*x*[cu]|[ny]s+|nv|[nyqd])[eE]?")


class Word(NamedTuple):
    """A token as part of a figure."""

    letter: str
    root: str = ""
    ending: str = ""
    unit: "Word | None" = None  # one that is written on to a number


class FigureFinder:
    def __init__(self, grammar: Grammar, readings: Readings) -> None:
        self._readings = readings
        self._units_first = grammar.figures.units_first
        self._pattern = _UNITS_FIRST if self._units_first else _UNITS_LAST
        self._words = dict.fromkeys(grammar.figures.clauses, CLAUSE) | {mark: mark for mark in "(),"}
        self._words |= {
            key.rstrip("*"): MONTH
            for entry in grammar.dates
            if entry.kind == "month"
            for key in entry.written
        }
        self._words |= {key: _KINDS[entry.kind] for entry in grammar.units for key in entry.keys}
        self._beginnings = {
            key[:3] for key, letter in self._words.items() if letter == SCALE or not self._units_first
        }
        # An ending may be written on to the number or apart from it, so spaces do not count.
        self.endings: dict[str, set[str]] = {}
        for case in (each for each in figure_endings() if each.nouns.isdisjoint(("bare", "year"))):
            for ending in case.read[grammar.language]:
                for spelt in (ending, grammar.standing_alone(ending)):
                    self.endings.setdefault(spelt.replace(" ", ""), set()).update(case.nouns - {"hour"})
        self._is_negative = grammar.negation.search
        self._without_link = grammar.endings.without_link
        self.word = WordCache(self._word, 30_000).__getitem__
        self._letter = WordCache(lambda token: self._word(token).letter, 30_000).__getitem__

    def find(self, tokens: Sequence[str], taken: Iterable[int] = ()) -> list[tuple[int, int]]:
        """The start and end of each figure that leaves the `taken` tokens alone."""
        letters = list(map(self._letter, tokens))
        for position in taken:
            letters[position] = OTHER
        # A dot that was cut from its abbreviation is passed over, unless it also ends the line.
        places = list(range(len(tokens)))
        for place in reversed(range(1, len(tokens) - 1)) if "." in tokens[1:-1] else ():
            if tokens[place] == "." and f"{self.word(tokens[place - 1]).root}." in self._words:
                del places[place]
        matches = self._pattern.finditer("".join(map(letters.__getitem__, places)))
        spans = [(places[match.start()], places[match.end() - 1] + 1) for match in matches]
        kept = set(places)
        return [
            (start, self._with_ending(tokens, letters, start, end + (end < len(tokens) and end not in kept)))
            for start, end in spans
        ]

    def may_be_in_one(self, token: str) -> bool:
        """Every figure has such a token, and most sentences have none."""
        if has_digit(token) or (token.isascii() and (is_roman(token) or token == ")")):
            return True
        return self._units_first and token[:3] in self._beginnings and self._letter(token) == ONE

    def ending_of(self, tokens: Sequence[str]) -> tuple[int, str]:
        """How many of a figure's tokens come before those that are only its ending, and that ending."""
        last = max(i for i, token in enumerate(tokens) if self.word(token).letter not in "eE_")
        apart = "".join(self._without_link(lookup_key(token)) for token in tokens[last + 1 :] if token != ".")
        return last + 1, self.word(tokens[last]).ending + apart

    def _with_ending(self, tokens: Sequence[str], letters: list[str], start: int, end: int) -> int:
        """The end, moved to take in a postposition that belongs to the ending, or to leave a stray word."""
        if letters[end - 1] in "eE" and self.ending_of(tokens[start:end])[1] not in self.endings:
            return end - 1
        if end < len(tokens) and letters[end] in "eE_" and (ending := self.ending_of(tokens[start:end])[1]):
            return end + (ending + lookup_key(tokens[end]) in self.endings)
        return end

    def _word(self, token: str) -> Word:
        key = lookup_key(token)
        if letter := self._words.get(key):
            return Word(letter, key)
        if (has_digit(key) and key.split() == [key]) or is_roman(key):
            return self._number(key)
        if (kinds := self.endings.get(self._without_link(key))) and "ordinal" not in kinds:
            return Word("E" if kinds == {"quantity"} else ENDING)
        if key[:3] in self._beginnings:
            return self._inflected_unit(key)
        return Word(OTHER)

    def _inflected_unit(self, key: str) -> Word:
        found = Word(OTHER)
        for root, ending in self._readings(key):
            letter = OTHER if f"{root}." in self._words else self._words.get(root, OTHER)
            if self._units_first:
                if letter == SCALE and self.endings.get(ending) == {"quantity"}:
                    return Word(ONE, root, ending)
            elif letter in _MEASURES and ending in self.endings:
                return Word(letter, root, ending)
            elif letter == SCALE and found.letter == OTHER and not self._is_negative(key, len(root) - 2):
                # Better to lose an "also" than to leave "million" to the decoder.
                found = Word(SCALE, root, max(filter(ending.startswith, self.endings), key=len, default=""))
        return found

    def _number(self, key: str) -> Word:
        tail = next((run[0] for run in LETTERS.finditer(key) if run.end() == len(key)), "")
        ending = self._without_link(tail)
        if (
            not self._units_first
            and len(tail) >= _SHORTEST_JOINED_UNIT
            and _is_amount(number := key.removesuffix(tail))
            and (unit := self._word(tail)).letter in _MEASURES
            and not (unit.letter == PERIOD and _is_year(number))
        ):
            return Word(NUMBER, number, unit.ending, unit)
        if not ending or ending not in self.endings:
            return Word(YEAR if _is_year(key) else NUMBER, key)
        number = key.removesuffix(tail)
        number = number if number.endswith("/-") else number.removesuffix("-")
        return Word(COUNT if self.endings[ending] == {"quantity"} else ENDED, number, ending)
