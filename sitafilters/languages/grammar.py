"""One language's facts. Each file is read and checked when it is first needed."""

import re
from functools import cache, cached_property
from typing import NamedTuple

from sitafilters.errors import SitaError
from sitafilters.languages.endings import Endings
from sitafilters.languages.tables import FOLDER, Entry, Section, read_entries, read_toml
from sitafilters.text.scripts import JOINERS, LANGUAGES, SIGNS, SINHALA_CODAS, Language

BEFORE, AFTER = "before", "after"  # where a title stands

_LEADING_SIGNS = re.compile(f"^[{SIGNS}{JOINERS}{SINHALA_CODAS}]+")
_CALENDAR_KINDS = (
    *(
        "month",
        "month with ending",
        "old month",
        "weekday",
        "year word",
        "month word",
        "day word",
        "hour word",
    ),
    *("ordinal", "part of day", "near day", "range", "no date"),
)


class Title(NamedTuple):
    """A title as a text has it."""

    root: str
    place: str
    meanings: tuple[str, ...]
    ending: str = ""  # A title after a name takes the case ending in the name's place.


class Compounds(NamedTuple):
    vowels: dict[str, str]
    first_may_lose: list[str]
    glides: list[str]
    split_for_training: bool


class Figures(NamedTuple):
    units_first: bool
    endings_touch: bool
    clauses: list[str]


class Names(NamedTuple):
    small_words: list[str]
    companies: list[str]
    houses: list[str]
    streets: list[str]
    adjectives: dict[str, list[str]]


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language

    def section(self, name: str) -> Section:
        return Section(FOLDER / self.language / "grammar.toml", name, self._facts)

    def pattern(self, section: str, name: str) -> re.Pattern[str]:
        own = self.section(section)
        return own.compiled(name, own(name, str))

    @cached_property
    def endings(self) -> Endings:
        return Endings(self.language, self.section("endings"))

    @cached_property
    def compounds(self) -> Compounds:
        return Compounds(*map(self.section("compounds"), Compounds._fields, (dict, list, list, bool)))

    @cached_property
    def figures(self) -> Figures:
        return Figures(*map(self.section("figures"), Figures._fields, (bool, bool, list)))

    @cached_property
    def names(self) -> Names:
        return Names(*map(self.section("names"), Names._fields, (list, list, list, list, dict)))

    @cached_property
    def units(self) -> list[Entry]:
        kinds = ("sign", "currency", "qualifier", "scale", "unit", "period", "label", "hour")
        return read_entries(self.language, "units", kinds)

    @cached_property
    def abbreviations(self) -> list[Entry]:
        return read_entries(self.language, "abbreviations", ("with dot", "part", "apart"))

    @cached_property
    def letters(self) -> list[Entry]:
        return read_entries(self.language, "letters", may_repeat=True)

    @cached_property
    def calendar(self) -> list[Entry]:
        return read_entries(self.language, "calendar", _CALENDAR_KINDS)

    @property
    def dates(self) -> list[Entry]:
        """The calendar's words that are translated."""
        return [entry for entry in self.calendar if entry.kind in ("month", "weekday")]

    @cached_property
    def titles(self) -> list[Entry]:
        return read_entries(self.language, "titles", (BEFORE, AFTER))

    @cached_property
    def title_forms(self) -> dict[str, Title]:
        """Every form of every title, by its lookup key."""
        forms = {
            form: Title(key, AFTER, entry.meanings, ending)
            for entry in self.titles
            if entry.kind == AFTER
            for key in entry.keys
            for form, ending in self.endings.of_a_person(key)
        }
        return forms | {
            key: Title(key, entry.kind, entry.meanings) for entry in self.titles for key in entry.keys
        }

    @cached_property
    def negation(self) -> re.Pattern[str]:
        return self.pattern("words", "negation")

    @cached_property
    def homographs(self) -> frozenset[str]:
        return frozenset(key for entry in read_entries(self.language, "homographs") for key in entry.keys)

    def is_ordinary(self, word: str, before: str, after: str) -> bool:
        """Whether the words beside it show that a homograph is no name or title here."""
        determiners, light_verb = self._ordinary_contexts
        return word in self.homographs and (before in determiners or light_verb.match(after) is not None)

    def standing_alone(self, ending: str) -> str:
        """An ending after a number or an untranslated word, written as people do there: 2013 இல்."""
        if ending in self.endings.links:
            return ""
        vowels = self.compounds.vowels if self.endings.vowel_stands_alone else {}
        return _LEADING_SIGNS.sub("", vowels.get(ending[:1], ending[:1]) + ending[1:])

    def abbreviated(self, use: str) -> list[str]:
        return [key for entry in self.abbreviations if entry.kind == use for key in entry.keys]

    @cached_property
    def _ordinary_contexts(self) -> tuple[list[str], re.Pattern[str]]:
        return self.section("words")("determiners", list), self.pattern("words", "light_verbs")

    @cached_property
    def _facts(self) -> dict[str, object]:
        return read_toml(FOLDER / self.language / "grammar.toml")


grammar_of = cache(Grammar)


def both_grammars() -> list[Grammar]:
    return list(map(grammar_of, LANGUAGES))


def from_both(section: str, name: str) -> list[str]:
    """A list of grammar.toml, for work that takes either language as it comes."""
    return [word for grammar in both_grammars() for word in grammar.section(section)(name, list)]


def translations(source: list[Entry], target: list[Entry]) -> dict[str, dict[str, float]]:
    """For each key, the written spellings with its meaning. Each weighs a third of the one before it."""
    written: dict[str, list[str]] = {}
    for entry in target:
        for meaning in entry.meanings:
            written.setdefault(meaning, []).extend(entry.written)
    table: dict[str, dict[str, float]] = {}
    for entry in source:
        texts = [text for meaning in entry.meanings for text in written.get(meaning, ())]
        if not texts:
            raise SitaError(
                f'{FOLDER}: {entry.keys[0]} means "{entry.meanings[0]}", which the other language lacks'
            )
        for i, key in enumerate(entry.keys):
            weights = table.setdefault(key.rstrip("*"), {})
            for j, text in enumerate(texts):
                weights[text] = weights.get(text, 0) + 3.0 ** -(i + j)
    return {
        key: {
            text: weights[text] / sum(weights.values()) for text in sorted(weights, key=lambda t: -weights[t])
        }
        for key, weights in table.items()
    }
