"""Splitting a word into root and rule, by rules and counts induced from text."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from math import log2, prod
from operator import mul
from pathlib import Path
from sys import float_info
from typing import Any, NamedTuple

from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.formats.word_table import WordTable
from sitafilters.languages.endings import Joint
from sitafilters.languages.grammar import grammar_of
from sitafilters.morphology.rules import BARE, SHORTEST_STEM, Cut, Rule, Suffixes, sounded
from sitafilters.morphology.suffix_model import SuffixModel
from sitafilters.text.cache import WordCache
from sitafilters.text.scripts import Language, is_sign

KIND = "morphology"
END = "$"
LETTER_CONTEXT = 4
FIT_CONTEXT = 3

# How many roots the language is taken to have. It weighs a root's spelling against its attested forms.
_ROOTS = 50_000
CORPUS_WORDS = 5_000_000  # about as many as the shipped counts were taken from
_UNSEEN_FORM = 0.05
_UNSEEN_LETTER = 1e-5
_LINK_PROBABILITY = 0.3


class Analysis(NamedTuple):
    """A word's root and rule, and the ending that the rule spells."""

    root: str
    rule: Rule = BARE
    ending: str = ""
    of_a_post: bool = False  # Only a word for a post can have this form: "the secretary", "officers".


class WordRecord(NamedTuple):
    """What a corpus showed of a word."""

    occurrences: int = 0
    rule: int = 0  # its own analysis, as an index of the rules
    support: int = 0  # the evidence that it is a root


_UNSEEN = WordRecord()


def evidence(occurrences: int) -> int:
    """What one form adds to its root's support: many forms say more than one frequent form."""
    return round(log2(1 + occurrences))


def _cut(root: str, rule: Rule, link: str) -> Cut:
    return Cut(root, Rule(rule.cut, rule.add + link) if link else rule)


def _ending_in(joints: list[Joint], letter: str) -> list[Joint]:
    return [joint for joint in joints if joint.add[-1:] in ("", letter)]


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
        self.grammar = grammar_of(language)
        self.rules = rules
        self._endings = self.grammar.endings
        self._words = words
        fit = SuffixModel(rule_levels, shortest=1)
        self._fit = lru_cache(20_000)(lambda rule, tail: fit.probability(str(rule), sounded(tail)))
        self._known = set(rules)
        letters = SuffixModel(letter_levels)
        self._last_letter = WordCache(
            lambda gram: letters.probability(gram[-1], gram[:-1]) or _UNSEEN_LETTER, 25_000
        )
        self._suffixes = Suffixes(rules)

    @classmethod
    def load(cls, language: Language, model: Path | None = None) -> "Analyser":
        folder = ModelFolder(model or shipped(f"morphology-{language}"), KIND)
        rules = [Rule.parse(rule) for rule in folder.read_json("rules.json")]
        tables = (WordTable(folder, name).get for name in ("words", "fit", "letters"))
        return cls(folder.settings["language"], rules, *tables)

    def record(self, word: str) -> WordRecord:
        return WordRecord(*found) if (found := self._words(word)) else _UNSEEN

    def stored(self, word: str) -> Cut | None:
        """The analysis that training settled on, if the word was in its text."""
        occurrences, index, _ = self.record(word)
        return Cut(self.rules[index].undo(word), self.rules[index]) if occurrences else None

    def probability(self, word: str) -> float:
        """Of a word in text: by its count, or as a form of a counted root, or else by its letters."""
        derived = sum(
            self.record(root).occurrences * self.fit(rule, root) for root, rule in self.options(word, True)
        )
        new = _ROOTS * prod(self._letters(word + END, 0))
        return (self.record(word).occurrences + _UNSEEN_FORM * derived + new) / CORPUS_WORDS or float_info.min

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

    def options(self, word: str, linked: bool = False) -> Iterator[Cut]:
        """Every cut that a rule allows, shortest ending first. `linked`: the word may end in a link."""
        return (
            _cut(root, rule, link)
            for root, rule, link in self._undone(word, linked)
            if self._allows(rule, root)
        )

    def readings(self, word: str, linked: bool) -> list[Analysis]:
        """Every way to read the word, fitting or not, for a list to choose among. Shortest ending first."""
        found = []
        for text, link in self._unlinked(word, linked):
            for root, rule in self._table_suffixes.undo(text):
                own = Rule(rule.cut, rule.add + link) if link else rule
                found.append(Analysis(root, own, self._endings.named(rule.add)))
                if not rule.cut:
                    found += self._with_joints(text, rule.add, link)
        return found

    def may_end(self, rest: str) -> bool:
        """A quick test of whether some reading could have these letters after a root's stem."""
        joints, endings = self._joints_and_endings
        texts = (rest, rest[:-2]) if rest.endswith(self._endings.links) else (rest,)
        return any(
            text in endings
            or (text.startswith(joints) and not endings.isdisjoint(map(text.removeprefix, joints)))
            for text in texts
        )

    @cached_property
    def _joints_and_endings(self) -> tuple[tuple[str, ...], set[str]]:
        joints = tuple({each.add for each in self._endings.joints if each.add})
        return joints, {*(rule.add for rule in self.rules), *self._endings.spellings}

    def _with_joints(self, text: str, add: str, link: str) -> Iterator[Analysis]:
        stem, ending = text.removesuffix(add), self._endings.named(add)
        for joint in self._joints[bool(is_sign(add[:1]))][stem[-1:]]:
            if stem.endswith(joint.add) and joint.fits(root := stem.removesuffix(joint.add) + joint.cut):
                yield Analysis(root, Rule(joint.cut, joint.add + add + link), ending, joint.use == "post")

    def analysis(self, cut: Cut) -> Analysis:
        return Analysis(*cut, self._endings.named(cut.rule.add))

    def split(self, word: str, linked: bool = False) -> Analysis:
        """The likeliest analysis."""
        return self.analysis((not linked and self.stored(word)) or self.choose(word, linked))

    def choose(self, word: str, linked: bool = False, prior: Callable[[Rule], float] = _even) -> Cut:
        """The likeliest cut by what other words show, with each rule's likelihood scaled by `prior`."""
        options = {
            option: weight
            for root, rule, link in self._undone(word, linked)
            if (weight := prior((option := _cut(root, rule, link)).rule)) and self._allows(rule, root)
        }
        if len(options) < 2:
            return next(iter(options), Cut(word, BARE))
        record = self.record(word)
        own_root = self.rules[record.rule].undo(word)
        # The roots differ only in their last letters, so what they share is spelt out once.
        beginnings = list(accumulate(self._letters(word, 0), mul, initial=1.0))

        def likelihood(option: Cut) -> float:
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
    def cuts(self) -> set[str]:
        """What a root can lose before an ending."""
        return {each.cut for each in self.rules} | {each.cut for each in self._endings.joints}

    @cached_property
    def _spelling(self) -> dict[str, list[Rule]]:
        """The rules that spell each ending."""
        rules = defaultdict(list)
        for rule in self.rules:
            rules[self._endings.named(rule.add)].append(rule)
        return rules

    def _allows(self, rule: Rule, root: str) -> bool:
        return rule == BARE or self._fit(rule, root[-FIT_CONTEXT:]) > 0

    @cached_property
    def _table_suffixes(self) -> Suffixes:
        """With the case table's endings, some of which are too rare for rules to be induced."""
        return Suffixes(dict.fromkeys([*self.rules, *(Rule("", add) for add in self._endings.spellings)]))

    @cached_property
    def _joints(self) -> tuple[WordCache[list[Joint]], ...]:
        """By a stem's last letter: those that may stand before an ending in a consonant, and in a vowel."""
        joints = [joint for joint in self._endings.joints if joint.cut or joint.add]
        return tuple(
            WordCache(partial(_ending_in, own))
            for own in ([joint for joint in joints if joint.use == "post"], joints)
        )

    def _unlinked(self, word: str, linked: bool) -> list[tuple[str, str]]:
        unlinked = self._endings.without_link(word) if linked else word
        return [(word, "")] + [(unlinked, word[-2:])] * (unlinked != word)

    def _undone(self, word: str, linked: bool) -> list[tuple[str, Rule, str]]:
        """The root that each rule would give, fitting or not, with the rule and the link after it."""
        return [
            (*cut, link) for text, link in self._unlinked(word, linked) for cut in self._suffixes.undo(text)
        ]

    def _letters(self, text: str, start: int) -> list[float]:
        """The probability of each letter from `start` on, after those before it in a root."""
        return [
            self._last_letter[text[i - LETTER_CONTEXT : i + 1] if i > LETTER_CONTEXT else text[: i + 1]]
            for i in range(start, len(text))
        ]
