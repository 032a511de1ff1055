"""The words of one side of a training corpus, and the commoner words that a rare one is made of."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from sitafilters.morphology.analyser import LONGEST_ENDING, SHORTEST_STEM, Analysis
from sitafilters.morphology.endings import TAMIL_LETTERS, without_link
from sitafilters.morphology.rules import Rule
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.scripts import JOINERS, TAMIL_VIRAMA

_SHORTEST_ROOT = 3
_SHORTEST_RESPELT = 4  # shorter words that differ in one letter are mostly different words
_LEAST_ROOT_SHARE = 0.3  # of the occurrences of the word that is built on it
_CORPUS_WEIGHT = 30  # only a root from the parallel corpus can be translated
_LEAST_PART_OCCURRENCES = 5
_NO_JOINERS = dict.fromkeys(map(ord, JOINERS))


class Counts(NamedTuple):
    corpus: int = 0
    total: int = 0  # with the monolingual text


def spelling_key(word: str) -> str:
    key = word.translate(_NO_JOINERS)
    return loose_key(key) if len(key) >= _SHORTEST_RESPELT else key


class Vocabulary:
    """`words` gives a word's Counts, `spellings` the usual spelling for a key, `rules` each rule's uses."""

    def __init__(
        self, words: Callable[[str], Any], spellings: Callable[[str], Any], rules: Mapping[Rule, int]
    ) -> None:
        self._words, self._spellings, self._uses = words, spellings, rules
        self._adding: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._adding[rule.add].append(rule)

    def counts(self, word: str) -> Counts:
        return Counts(*self._words(word) or ())

    def respell(self, word: str) -> str:
        return self._spellings(spelling_key(word)) or word

    def analyses(self, word: str, rules_adding: Callable[[str], Any] | None = None) -> Iterator[Analysis]:
        """The ways to the word from a root that is common enough, and shorter or else commoner."""
        own = self.counts(word).total
        for stem in range(max(SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word)):
            for rule in (rules_adding or self._adding.get)(word[stem:]) or ():
                root = word[:stem] + rule.cut
                if _SHORTEST_ROOT <= len(root) <= len(word):
                    least = own + 1 if len(root) == len(word) else _LEAST_ROOT_SHARE * own
                    if self.counts(root).total >= max(least, 2):
                        yield Analysis(root, rule)

    def analyse(self, word: str) -> Analysis | None:
        def likelihood(analysis: Analysis) -> int:
            corpus, total = self.counts(analysis.root)
            return (total + _CORPUS_WEIGHT * corpus) * self._uses[analysis.rule]

        return max(self.analyses(word), key=likelihood, default=None)

    def compound(self, word: str) -> tuple[str, str] | None:
        """The two words, each commoner in the corpus, that this Tamil word runs together."""
        least = max(_LEAST_PART_OCCURRENCES, self.counts(word).corpus + 1)
        options = [
            (first * second, parts)
            for parts in _seams(word)
            if (first := self.counts(parts[0]).corpus) >= least
            and (second := self.counts(parts[1]).corpus) >= least
            and len(parts[0]) >= _SHORTEST_ROOT
        ]
        return max(options)[1] if options else None


def _seams(word: str) -> Iterator[tuple[str, str]]:
    """Every cut in two, with the sound changes at the seam undone."""
    for seam in range(_SHORTEST_ROOT, len(word) - _SHORTEST_ROOT + 1):
        first, second = word[:seam], word[seam:]
        if letter := TAMIL_LETTERS.get(second[0]):
            second = letter + second[1:]
            yield first + TAMIL_VIRAMA, second
            yield first + "ு", second
            if first.endswith(("ய", "வ")):
                yield first[:-1], second
        else:
            yield first, second
            yield without_link(first), second
