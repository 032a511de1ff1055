"""The figures that a translation has lost, added or changed."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise, zip_longest
from math import prod
from typing import NamedTuple

from sitafilters.checking.facts import CURRENCY, MONTH, NUMBER, PERIOD, SCALE, UNIT, Fact, FactReader
from sitafilters.figures.finder import QUALIFIER, FigureFinder

Place = tuple[int, int]  # the start and end of some tokens

_WORDS = (SCALE, CURRENCY, UNIT, PERIOD, MONTH)
_POWERS = {"thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12}


class Figure(NamedTuple):
    place: Place
    numbers: list[str]
    words: set[Fact]

    @property
    def amount(self) -> Decimal | None:
        """25 lakh is 2.5 million."""
        if len(self.numbers) == 1 and self.numbers[0][0].isdigit():
            scales = (10 ** _POWERS[word.value.split(",")[0]] for word in self.words if word.kind == SCALE)
            return Decimal(self.numbers[0]) * prod(scales)
        return None


class Figures(NamedTuple):
    """Those of one line."""

    each: list[Figure]
    facts: set[Fact]  # of the whole line


def figures_in(tokens: list[str], finder: FigureFinder, reader: FactReader) -> Figures:
    facts = list(map(reader.facts, tokens))
    for position, (token, following) in enumerate(pairwise(tokens)):
        if finder.word(token).letter == QUALIFIER and (unit := reader.facts(token + following)):
            facts[position + 1] = unit  # "Kilo metres" is often two words.
    for position, word in enumerate(map(finder.word, tokens)):
        if word.unit:
            facts[position] += reader.facts(word.unit.root)
    found = []
    for start, end in finder.find(tokens):
        own = [fact for each in facts[start:end] for fact in each]
        numbers = [fact.value for fact in own if fact.kind == NUMBER]
        found.append(Figure((start, end), numbers, {fact for fact in own if fact.kind in _WORDS}))
    return Figures(found, {fact for each in facts for fact in each})


def differences(source: Figures, target: Figures) -> Iterator[tuple[Place | None, Place | None]]:
    """Each figure that is wrong, beside the one that stands in its place if there is any."""
    own, theirs = list(source.each), list(target.each)
    changed = []
    for is_twin in (_is_same, _has_same_amount, _has_same_numbers):
        for figure in own[:]:
            if twin := next((each for each in theirs if is_twin(figure, each)), None):
                own.remove(figure)
                theirs.remove(twin)
                if _words_differ(figure, twin, source.facts, target.facts):
                    changed.append((figure.place, twin.place))
    yield from changed
    # What is left may only be cut up otherwise, as a date can be.
    own_numbers, their_numbers = (Counter(n for each in side for n in each.numbers) for side in (own, theirs))
    yield from zip_longest(
        _holding(own, own_numbers - their_numbers), _holding(theirs, their_numbers - own_numbers)
    )


def _is_same(figure: Figure, other: Figure) -> bool:
    return _has_same_numbers(figure, other) and figure.words == other.words


def _has_same_amount(figure: Figure, other: Figure) -> bool:
    return figure.amount is not None and figure.amount == other.amount


def _has_same_numbers(figure: Figure, other: Figure) -> bool:
    return sorted(figure.numbers) == sorted(other.numbers)


def _words_differ(figure: Figure, twin: Figure, source: set[Fact], target: set[Fact]) -> bool:
    """A word may stand apart from its number, so one that is anywhere in the other line is not lost."""
    for kind in _WORDS if figure.numbers == twin.numbers or figure.amount is None else _WORDS[1:]:
        own, theirs = ({word for word in each.words if word.kind == kind} for each in (figure, twin))
        if own and theirs and own != theirs:
            return True
        if kind != PERIOD and (own - target or theirs - source):
            return True
    return False


def _holding(figures: list[Figure], numbers: Counter[str]) -> Iterator[Place]:
    for figure in figures:
        if numbers & Counter(figure.numbers):
            numbers -= Counter(figure.numbers)
            yield figure.place
