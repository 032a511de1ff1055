"""Candidate translations of an unknown word, each with the evidence for it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.compounds import seams
from sitafilters.text.cache import WordCache
from sitafilters.text.nbest import NBest, best, joined, summed
from sitafilters.text.normalize import lookup_key
from sitafilters.translation.inflect import Inflection
from sitafilters.translation.system import System
from sitafilters.translation.unknown.features import Features
from sitafilters.translation.unknown.related_forms import relatives, take_apart
from sitafilters.translation.words import Words
from sitafilters.transliteration.speller import Speller

TAIL = 3  # the last letters of a translation, which show its form where no rule does

_MOST_ROOTS = 4
_MOST_ENDINGS = 10
_MOST_BORROWED = 8
_MOST_FORMS = 10
_LEAST_ROOT_SHARE = 0.15
_SURE_OCCURRENCES = 3
_SURE_PART = 6  # shorter words are found inside others by chance
_CLOSE = 0.3
_LEAST_SHARE = 0.03  # of the likeliest ending, form or borrowed translation
_FLOOR = 1e-5


@dataclass(slots=True)
class Evidence:
    """How strongly each way of guessing proposes one translation."""

    relative: float = 0.0
    inflection: float = 0.0
    compound: float = 0.0
    transliteration: float = 0.0
    by_grammar: float = 0.0  # its share, if it is built of well-known words and a plain case alone

    @property
    def origin(self) -> str:
        return max(
            ("relative", "inflection", "compound", "transliteration"), key=lambda way: getattr(self, way)
        )


class Guess(NamedTuple):
    origin: str
    features: Features


class CandidateFinder:
    def __init__(
        self, system: System, words: Words, target: Inflection, speller: Speller, spells_all: bool
    ) -> None:
        self._spells_all = spells_all
        self._system, self._source, self._target, self._speller = system, words.analyser, target, speller
        self._without_link = words.endings.without_link
        self._root_and_ending = WordCache(self._analyse, 10_000).__getitem__
        self._borrowed = WordCache(self._borrow, 10_000).__getitem__
        self._parts = WordCache(lambda text: take_apart(text, target.analyser, system.function_words), 20_000)

    def sounds(self, word: str, kind: str) -> dict[str, str]:
        """What to transliterate: the word and its root, each with the ending left to carry."""
        _, closeness, same_root = self._borrowed(word)
        # Outside a name, a form of a word that the system knows well is no loan.
        if same_root and closeness >= _CLOSE and not (kind or self._spells_all):
            return {}
        root, ending = self._root_and_ending(word)
        return {word: "", root: ending}

    def find(self, word: str, kind: str) -> dict[str, Guess]:
        """Each candidate's origin and features. `kind` is the entity type that the word is in, or ""."""
        word_endings = dict(self._system.endings.likeliest(self._without_link(word), _MOST_ENDINGS))
        candidates: defaultdict[str, Evidence] = defaultdict(Evidence)
        borrowed, closeness, same_root = self._borrowed(word)
        borrowed = best(borrowed, _MOST_BORROWED, _LEAST_SHARE)
        roots = summed((self._parts[text].root, p) for text, p in borrowed.items())
        for text, p in borrowed.items():
            candidates[text].relative = p
        for text, p in self._inflected(roots, word_endings).items():
            candidates[text].inflection = p
        splits = [each for each in seams(word, self._source.grammar) if each[0] in self._system.translations]
        for text, p in self._compounds(splits).items():
            candidates[text].compound = p
        for text, p in self._with_case(word).items():
            candidates[text].inflection = max(candidates[text].inflection, p / 2)
            candidates[text].by_grammar = p
        for first, rest in splits:
            if (
                min(len(first), len(rest)) >= _SURE_PART
                and (parts := [self._sure(first), self._sure(rest)])
                and all(parts)
            ):
                candidates[" ".join(parts)].compound += _FLOOR
                candidates[" ".join(parts)].by_grammar = 0.5
        sounds = self.sounds(word, kind)
        for sound, ending in sounds.items():
            spellings = self._speller.spell(sound, kind).options
            forms = self._target.carry(spellings, ending, kind) if ending else spellings
            for text, p in forms.items():
                candidates[text].transliteration += p
        attested_sound = max(
            (self._occurrences(text) for text, each in candidates.items() if each.transliteration), default=0
        )
        shared = [
            log(closeness),
            same_root,
            log1p(self._source.record(word).occurrences),
            log1p(attested_sound),
            kind in NAME_KINDS,
            bool(kind),
            log(len(word)),
            log(max((each.compound for each in candidates.values()), default=0) + _FLOOR),
        ]
        any_by_grammar = any(each.by_grammar for each in candidates.values())
        chance = max((self._speller.spell(sound, kind).chance for sound in sounds), default=0)
        return {
            text: Guess(
                each.origin,
                Features._make(
                    [
                        *shared,
                        *self._features(word, text, each, roots),
                        each.by_grammar,
                        any_by_grammar,
                        chance,
                    ]
                ),
            )
            for text, each in candidates.items()
        }

    def _sure(self, key: str) -> str:
        """The word's translation, if the system leaves no doubt of it."""
        occurrences, options = self._system.translate(key)
        return next((text for text, p in options.items() if p > 0.6 and occurrences >= _SURE_OCCURRENCES), "")

    def _analyse(self, word: str) -> tuple[str, str]:
        root, _, ending, _ = self._source.split(word, linked=self._without_link(word) != word)
        return root, ending

    def _with_case(self, word: str) -> NBest:
        root, ending = self._root_and_ending(word)
        if ending and (text := self._sure(root)):
            return self._target.carry({self._parts[text].root: 1.0}, ending, "WORD")
        return {}

    def _borrow(self, word: str) -> tuple[NBest, float, bool]:
        """The relatives' translations; how close and well attested those are; whether one shares the root."""
        found = relatives(word, self._system, self._source)
        weighted = [
            (text, weight * occurrences / (occurrences + 2) * p)
            for key, weight, _ in found
            for occurrences, options in [self._system.translate(key)]
            for text, p in options.items()
        ]
        total = sum(weight for _, weight in weighted) + _FLOOR
        return summed((text, p / total) for text, p in weighted), total, any(each.same_root for each in found)

    def _inflected(self, roots: NBest, endings: NBest) -> NBest:
        """The roots with the endings that words like the unknown one are given, where text has the form."""
        forms = self._target.with_endings(
            best(roots, _MOST_ROOTS, _LEAST_ROOT_SHARE), best(endings, _MOST_ENDINGS, _LEAST_SHARE)
        )
        return best(
            {text: p * (1 if self._occurrences(text) else 0.1) for text, p in forms.items()},
            _MOST_FORMS,
            _LEAST_SHARE,
        )

    def _compounds(self, splits: list[tuple[str, str]]) -> NBest:
        weighted = []
        for first, rest in splits:
            first_count, first_options = self._system.translate(first)
            rest_count, rest_options = self._system.translate(self._without_link(rest))
            trust = rest_count / (rest_count + 2)
            if not rest_options and len(rest) > 5 and first_count > 1:
                borrowed, closeness, same_root = self._borrowed(rest)
                rest_options, trust = borrowed, same_root * min(closeness, 0.4)
            if trust:
                trust *= first_count / (first_count + 2) * min(len(first), len(rest), 8) / 8
                pairs = best(joined([best(first_options, 3), best(rest_options, 3)], limit=5))
                weighted += [(text, trust * p) for text, p in pairs.items()]
        options = summed(weighted)
        return {text: options[text] for text in best(options, 8)}

    def _features(self, word: str, text: str, evidence: Evidence, roots: NBest) -> list[float]:
        root, ending = self._parts[text]
        unlinked = self._without_link(word)
        ways = (evidence.relative, evidence.inflection, evidence.compound, evidence.transliteration)
        words = text.split(" ")
        return [
            *(log(way + _FLOOR) for way in ways),
            *(way > 0 for way in ways),
            log(roots.get(root, 0) + _FLOOR),
            log(self._system.endings.probability(ending, unlinked) + _FLOOR),
            log(self._system.endings.probability(ending, "") + _FLOOR),
            log(self._system.tails.probability(text[-TAIL:], unlinked) + _FLOOR),
            log(self._system.tails.probability(text[-TAIL:], "") + _FLOOR),
            log1p(self._occurrences(text)),
            log1p(min(self._system.target_occurrences(lookup_key(each)) for each in words)),
            len(words),
            log(len(text) / len(word)),
        ]

    def _occurrences(self, text: str) -> float:
        """Of the rarest word, or of the rarest pair of a word and a function word."""
        words = text.split(" ")
        pairs = (f"{a} {b}" for a, b in pairwise(words) if b in self._system.function_words)
        return min(map(self._target.occurrences, [*words, *pairs]))
