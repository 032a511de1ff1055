"""The words of one side of a training corpus, and the commoner words that a rare one is made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from sitafilters.languages.grammar import Grammar
from sitafilters.morphology.compounds import seams
from sitafilters.morphology.rules import Cut, Rule, Suffixes
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.scripts import JOINERS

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
        self._suffixes = Suffixes(rules)

    def counts(self, word: str) -> Counts:
        return Counts(*self._words(word) or ())

    def respell(self, word: str) -> str:
        return self._spellings(spelling_key(word)) or word

    def plausible(self, word: str, cuts: Iterable[tuple[str, Rule]]) -> Iterator[Cut]:
        """Those from a root that is common enough, and shorter or else commoner."""
        own = self.counts(word).total
        for root, rule in cuts:
            if _SHORTEST_ROOT <= len(root) <= len(word):
                least = own + 1 if len(root) == len(word) else _LEAST_ROOT_SHARE * own
                if self.counts(root).total >= max(least, 2):
                    yield Cut(root, rule)

    def analyse(self, word: str) -> Cut | None:
        def likelihood(analysis: Cut) -> int:
            corpus, total = self.counts(analysis.root)
            return (total + _CORPUS_WEIGHT * corpus) * self._uses[analysis.rule]

        # Of two that are as likely, the one with the longer ending.
        cuts = sorted(self._suffixes.undo(word), key=lambda cut: -len(cut[1].add))
        return max(self.plausible(word, cuts), key=likelihood, default=None)

    def compound(self, word: str, grammar: Grammar) -> tuple[str, str] | None:
        """The two words, each commoner in the corpus, that this word runs together."""
        least = max(_LEAST_PART_OCCURRENCES, self.counts(word).corpus + 1)
        options = [
            (first * second, parts)
            for parts in seams(word, grammar, unwritten=False)
            if (first := self.counts(parts[0]).corpus) >= least
            and (second := self.counts(parts[1]).corpus) >= least
            and len(parts[0]) >= _SHORTEST_ROOT
        ]
        return max(options)[1] if options else None
