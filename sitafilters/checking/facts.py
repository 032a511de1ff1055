"""The facts that a token states, in terms that both languages share."""

import re
from typing import NamedTuple

from sitafilters.figures.finder import is_roman
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import unescape
from sitafilters.translation.words import Words

NUMBER, SCALE, CURRENCY, UNIT, PERIOD, MONTH = "number", "scale", "currency", "unit", "period", "month"
LATIN, INITIAL, TITLE = "latin", "initial", "title"

_SHORT = 3  # letters
_SEPARATOR = re.compile(r"(?<=\d),(?=\d{3}(?!\d)|\d\d,\d{3})")
_DECIMAL_OR_RUN = re.compile(r"(?<![\d.:])(\d+)[.:](\d+)(?![.:]?\d)|(\d+)")
_LATIN = re.compile("[A-Za-z]+")
# Meanings that a translator may write for each other.
_SAME = {
    **{"Rs": "rupees", "US dollars": "dollars", "km": "kilometres", "mm": "millimetres"},
    **{"Sir": "Mr", "Madam": "Mrs"},
}


class Fact(NamedTuple):
    kind: str
    value: str
    is_sure: bool = True  # If not, it can answer for a fact of the other side, but needs no answer itself.


_SIGNS = {"%": Fact(UNIT, "per cent"), "$": Fact(CURRENCY, "dollars")}


def numbers_in(text: str) -> list[str]:
    """Each number in one spelling: 1,250.50 is 1250.5, the time 08:30 is 8.3, and a date is three numbers."""
    return [
        ((whole or run).lstrip("0") or "0") + f".{fraction}".rstrip("0").rstrip(".")
        for whole, fraction, run in _DECIMAL_OR_RUN.findall(_SEPARATOR.sub("", text))
    ]


class FactReader:
    def __init__(self, words: Words) -> None:
        self._words, grammar = words, words.grammar
        kinds = {"sign": CURRENCY, **{kind: kind for kind in (SCALE, CURRENCY, UNIT, PERIOD, MONTH)}}
        self._units = {
            key.rstrip("*"): Fact(kinds[entry.kind], _SAME.get(entry.meanings[0], entry.meanings[0]))
            for entry in (*grammar.units, *grammar.dates)
            if entry.kind in kinds
            for key in entry.keys
        }
        self._beginnings = {key[:2] for key in self._units}
        self._letters: dict[str, list[str]] = {}
        for entry in grammar.letters:
            for key in entry.keys:
                self._letters.setdefault(key, []).extend(entry.meanings)
        self.facts = WordCache(self._facts).__getitem__

    def _facts(self, token: str) -> tuple[Fact, ...]:
        key = unescape(self._words.key(token))
        if unit := self._unit(key):
            scale, _, currency = unit.value.partition(" ")  # One abbreviation stands for "million rupees".
            return (
                (Fact(SCALE, scale), Fact(CURRENCY, currency))
                if unit.kind == CURRENCY and currency
                else (unit,)
            )
        if title := self._words.grammar.title_forms.get(key):
            is_sure = title.root not in self._words.grammar.homographs
            meanings = ("Mr", "Mrs", "Miss") if len(title.meanings) > 1 else title.meanings
            return tuple(Fact(TITLE, _SAME.get(each, each), is_sure) for each in meanings)
        facts = [Fact(NUMBER, number) for number in numbers_in(key)]
        facts += [fact for sign, fact in _SIGNS.items() if sign in key]
        for run in _LATIN.findall(key):
            facts.append(Fact(NUMBER, run.upper()) if is_roman(run) and run == key else Fact(LATIN, run))
            facts += [Fact(INITIAL, letter, False) for letter in run if run.isupper()]
        names = [self._letters.get(name, []) for name in key.removesuffix(".").split(".")]
        if all(names):
            facts += [Fact(INITIAL, each, "." in key and len(own) == 1) for own in names for each in own]
            facts += [Fact(INITIAL, "", "." in key)]  # for a letter whose name is ambiguous
        return tuple(facts)

    def _unit(self, key: str) -> Fact | None:
        if key in self._units or key[:2] not in self._beginnings:
            return self._units.get(key)
        roots = (each.root for each in self._words.readings(key, True) if f"{each.root}." not in self._units)
        # A short root is found in other words by chance, and an abbreviation takes no ending.
        found = (
            unit
            for root in roots
            if (unit := self._units.get(root)) and len(root) + (unit.kind == SCALE) > _SHORT
        )
        return next(found, None)
