"""A person's titles in the other language, each on the side of the name where that language has it."""

from collections.abc import Sequence
from typing import NamedTuple

from sitafilters.formats.stream import Part
from sitafilters.languages.grammar import AFTER, BEFORE, Grammar, translations
from sitafilters.text.normalize import lookup_key
from sitafilters.transliteration.speller import Speller

TITLE, INITIALS = "TITLE", "initials"

_PLAIN = "Mr"  # mere politeness: Tamil news leaves it out after a post, and has a form of it for either sex
_FOR_A_WOMAN = "Mrs"
_NEXT_TITLE = 1 / 3


class Styling(NamedTuple):
    before: str = ""
    after: str = ""
    weight: float = 1.0


class Titles:
    def __init__(self, source: Grammar, target: Grammar, speller: Speller) -> None:
        self._source, self._target, self._speller = source, target, speller
        translations(source.titles, target.titles)  # refuses a title that has no counterpart

    def stylings(self, titles: Sequence[Part], names: Sequence[Part], after_post: bool) -> list[Styling]:
        """The ways to write these titles around the names."""
        meanings = [self._source.title_forms[title.root].meanings for title in titles]
        plain = [each for each in meanings if _PLAIN in each]
        stylings = [Styling()]
        for own in (each for each in meanings if each not in plain):
            stylings = [_with(styling, *way) for styling in stylings for way in self._ways(own)]
        if not plain or stylings[0].after or any({_FOR_A_WOMAN, "Miss"} & {*each} for each in meanings):
            return stylings
        is_either_sex = all(len(each) > 1 for each in plain)
        ways = self._ways((_FOR_A_WOMAN if is_either_sex and self._is_woman(names) else _PLAIN,))
        is_formal = any(part.origin == INITIALS for part in names)
        if (after_post or len(meanings) > len(plain)) and len({place for _, place, _ in ways}) > 1:
            ways = [*[("", AFTER, 1.0)] * (not is_formal), *(way for way in ways if way[1] == AFTER)]
        return [_with(styling, *way) for styling in stylings for way in ways]

    def _ways(self, meanings: tuple[str, ...]) -> list[tuple[str, str, float]]:
        return [
            (text, entry.kind, _NEXT_TITLE**rank)
            for entry in self._target.titles
            if meanings[0] in entry.meanings
            for rank, text in enumerate(entry.written)
        ]

    def _is_woman(self, names: Sequence[Part]) -> bool:
        """By the titles that the news gives to the first of these names that it knows."""
        for part in names:
            for text, _ in part.options[:1]:
                usage = self._speller.usage(lookup_key(text))
                if usage.man + usage.woman:
                    return usage.woman > usage.man
        return False


def _with(styling: Styling, text: str, place: str, weight: float) -> Styling:
    if place == BEFORE:
        return Styling(f"{styling.before} {text}".strip(), styling.after, styling.weight * weight)
    return Styling(styling.before, f"{styling.after} {text}".strip(), styling.weight * weight)
