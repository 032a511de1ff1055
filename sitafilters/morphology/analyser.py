"""Splitting a word into root and rule, and putting endings on roots."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from math import log2, prod
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.formats.word_table import WordTable
from sitafilters.morphology.endings import ending_of, without_link
from sitafilters.morphology.rules import BARE, Rule, sounded
from sitafilters.morphology.suffix_model import SuffixModel
from sitafilters.text.cache import WordCache
from sitafilters.text.scripts import Language

KIND = "morphology"
SHORTEST_STEM = 2
LONGEST_ENDING = 16
END = "$"
LETTER_CONTEXT = 4
FIT_CONTEXT = 3

# How many roots the language is taken to have. It weighs a root's spelling against its attested forms.
_ROOTS = 50_000
_UNSEEN_LETTER = 1e-5
_LINK_PROBABILITY = 0.3


class Analysis(NamedTuple):
    root: str
    rule: Rule


class WordRecord(NamedTuple):
    """What a corpus showed of a word."""

    occurrences: int = 0
    rule: int = 0  # its own analysis, as an index of the rules
    support: int = 0  # the evidence that it is a root


_UNSEEN = WordRecord()


def evidence(occurrences: int) -> int:
    """What one form adds to its root's support: many forms say more than one frequent form."""
    return round(log2(1 + occurrences))


def _analysis(root: str, rule: Rule, link: str) -> Analysis:
    return Analysis(root, Rule(rule.cut, rule.add + link) if link else rule)


def _even(rule: Rule) -> float:
    return 1.0


class Analyser:
    """Works on lookup keys. An analysis is as likely as its root is a root and its rule fits that root."""

    def __init__(
        self,
        language: Language,
        rules: Sequence[Rule],
        words: Callable[[str], Any],
        rule_levels: Callable[[str], Any],
        letter_levels: Callable[[str], Any],
    ) -> None:
        self.language = language
        self.rules = rules
        self._words = words
        fit = SuffixModel(rule_levels, shortest=1)
        self._fit = lru_cache(20_000)(lambda rule, tail: fit.probability(str(rule), sounded(tail)))
        self._known = set(rules)
        letters = SuffixModel(letter_levels)
        self._last_letter = WordCache(
            lambda gram: letters.probability(gram[-1], gram[:-1]) or _UNSEEN_LETTER, 25_000
        )
        self._adding: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._adding[rule.add].append(rule)

    @classmethod
    def load(cls, language: Language, model: Path | None = None) -> "Analyser":
        folder = ModelFolder(model or shipped(f"morphology-{language}"), KIND)
        rules = [Rule.parse(rule) for rule in folder.read_json("rules.json")]
        tables = (WordTable(folder, name).get for name in ("words", "fit", "letters"))
        return cls(folder.settings["language"], rules, *tables)

    def record(self, word: str) -> WordRecord:
        return WordRecord(*found) if (found := self._words(word)) else _UNSEEN

    def stored(self, word: str) -> Analysis | None:
        """The analysis that training settled on, if the word was in its text."""
        occurrences, index, _ = self.record(word)
        return Analysis(self.rules[index].undo(word), self.rules[index]) if occurrences else None

    def fit(self, rule: Rule, root: str) -> float:
        return self._fit(rule, root[-FIT_CONTEXT:])

    def derives(self, root: str, word: str) -> bool:
        """Whether some rule leads from the root to the word."""
        shared = min(len(root), len(word))
        while not word.startswith(root[:shared]):
            shared -= 1
        return any(
            (rule := (root[stem:], word[stem:])) == BARE
            or (rule in self._known and self.fit(Rule(*rule), root))
            for stem in (shared, shared - 1)
            if stem >= SHORTEST_STEM
        )

    def options(self, word: str, linked: bool = False) -> Iterator[Analysis]:
        """Every analysis that a rule allows, shortest ending first. `linked`: the word may end in a link."""
        for root, rule, link in self._undone(word, linked):
            if self._allows(rule, root):
                yield _analysis(root, rule, link)

    def listed(self, word: str, linked: bool, is_listed: Callable[[str], bool]) -> Iterator[Analysis]:
        """The analyses whose root is in some list, in the same order. Such a root needs no other evidence."""
        undone = self._undone(word, linked)
        if self.language == "si":
            # Places in ේ or ් lose it before a vowel (මාතලේ, මාතලෙන්), too seldom for rules to be induced.
            undone += [
                (root + last, Rule(last, rule.add), link)
                for root, rule, link in undone
                if not rule.cut and rule.add.startswith(("ේ", "ෙ", "ි"))
                for last in "ේ්"
            ]
        return (_analysis(root, rule, link) for root, rule, link in undone if is_listed(root))

    def split(self, word: str, linked: bool = False) -> Analysis:
        """The likeliest analysis."""
        return (not linked and self.stored(word)) or self.choose(word, linked)

    def choose(self, word: str, linked: bool = False, prior: Callable[[Rule], float] = _even) -> Analysis:
        """The likeliest analysis by what other words show, with each rule's likelihood scaled by `prior`."""
        options = {
            option: weight
            for root, rule, link in self._undone(word, linked)
            if (weight := prior((option := _analysis(root, rule, link)).rule)) and self._allows(rule, root)
        }
        if len(options) < 2:
            return next(iter(options), Analysis(word, BARE))
        record = self.record(word)
        own_root = self.rules[record.rule].undo(word)
        # The roots differ only in their last letters, so what they share is spelt out once.
        beginnings = list(accumulate(self._letters(word, 0), mul, initial=1.0))

        def likelihood(option: Analysis) -> float:
            root, rule = option
            support = self.record(root).support - (root == own_root) * evidence(record.occurrences)
            if rule in self._known:
                fit = self.fit(rule, root)
            else:
                fit = _LINK_PROBABILITY * self.fit(Rule(rule.cut, rule.add[:-2]), root)
            stem = len(root) - len(rule.cut)
            spelling = prod(self._letters(root + END, stem), start=beginnings[stem])
            return options[option] * fit * (max(support, 0) + _ROOTS * spelling)

        return max(options, key=likelihood)

    def forms(self, root: str, ending: str) -> list[tuple[Rule, float]]:
        """The rules that can put the ending on the root, each with how well it fits."""
        fits = [
            (rule, self.fit(rule, root))
            for rule in self._spelling.get(ending, ())
            if root.endswith(rule.cut) and root != rule.cut
        ]
        return [(rule, fit) for rule, fit in fits if fit]

    @cached_property
    def _spelling(self) -> dict[str, list[Rule]]:
        """The rules that spell each ending."""
        rules = defaultdict(list)
        for rule in self.rules:
            rules[ending_of(rule, self.language)].append(rule)
        return rules

    def _allows(self, rule: Rule, root: str) -> bool:
        return rule == BARE or self._fit(rule, root[-FIT_CONTEXT:]) > 0

    def _undone(self, word: str, linked: bool) -> list[tuple[str, Rule, str]]:
        """The root that each rule would give, fitting or not, with the rule and the link after it."""
        adding = self._adding
        shortest = max(len(word) - LONGEST_ENDING, min(SHORTEST_STEM, len(word)))
        found = [
            (word[:stem] + rule.cut, rule, "")
            for stem in range(len(word), shortest - 1, -1)
            if word[stem:] in adding
            for rule in adding[word[stem:]]
        ]
        if linked and (unlinked := without_link(word)) != word:
            found += [(root, rule, word[-2:]) for root, rule, _ in self._undone(unlinked, False)]
        return found

    def _letters(self, text: str, start: int) -> list[float]:
        """The probability of each letter from `start` on, after those before it in a root."""
        return [
            self._last_letter[text[i - LETTER_CONTEXT : i + 1] if i > LETTER_CONTEXT else text[: i + 1]]
            for i in range(start, len(text))
        ]
