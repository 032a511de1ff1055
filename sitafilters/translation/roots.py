"""The root and ending of a word, chosen by the lexicon, by the news, and by what kind of name it is in."""

from collections.abc import Callable
from functools import lru_cache, partial

from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser, Analysis
from sitafilters.morphology.cases import NAME_KINDS, CaseMap
from sitafilters.morphology.rules import BARE, LONGEST_WORD, SHORTEST_STEM, Cut, Rule
from sitafilters.text.scripts import is_word
from sitafilters.transliteration.speller import Speller

_STEM_RATIO = 2.5
_BETTER_ROOT_RATIO = 3
_WELL_KNOWN = 10  # sightings as a name
_UNMISTAKABLE_ENDING = 6  # no name ends in this many letters of an ending by chance
_CASE_PRIOR = {"si": 10.0, "ta": 3.0}  # chosen on the dev names


class RootChooser:
    def __init__(self, analyser: Analyser, lexicon: Lexicon, cases: CaseMap, speller: Speller) -> None:
        self.analyser, self.endings = analyser, analyser.grammar.endings
        self._lexicon, self._cases, self._speller = lexicon, cases, speller
        self.readings: Callable[[str, bool], list[Analysis]] = lru_cache(4_000)(
            lambda key, linked: analyser.readings(key, linked) if len(key) <= LONGEST_WORD else []
        )
        self._priors = {kind: lru_cache(10_000)(partial(self._name_prior, kind)) for kind in NAME_KINDS}

    def analyse(self, word: str, kind: str, linked: bool) -> Analysis:
        if len(word) > LONGEST_WORD or not is_word(word, self.analyser.language):
            return Analysis(word)
        if kind == "PERSON" and (settled := self._surname_or_genitive(word)):
            return settled
        if listed := self._listed(word, kind, linked):
            return listed
        if kind not in NAME_KINDS:
            return self.analyser.split(word, linked)
        chosen = self.analyser.analysis(self.analyser.choose(word, linked, self._priors[kind]))
        chosen = self._better_root(word, kind, chosen) if chosen.ending else chosen
        return self._known_name(word, kind, linked, chosen)

    def _known_name(self, word: str, kind: str, linked: bool, chosen: Analysis) -> Analysis:
        """Another reading, if the news has its root as a name far more often than the chosen one."""
        root, (cut, add), _, _ = chosen
        if not cut and add in self.endings.links:
            return chosen if linked and self.endings.without_link(word) != word else Analysis(word)
        if (
            not cut
            and add
            and self.endings.is_irregular(root[-1] + add)
            and self._seen(word) >= self._seen(root)
        ):
            return Analysis(word)  # Agarwal is not "by Agar".
        if (known := self._seen(root)) >= _WELL_KNOWN:
            return chosen
        others = [
            each
            for each in self.readings(word, linked)
            if each.rule == BARE or (each.ending and len(each.root) > SHORTEST_STEM and not each.of_a_post)
            if self._is_name_rule(each.rule, kind) and self._is_case(each.rule, kind, each.ending)
        ]
        # No name ends by chance in both a case and "also".
        if not (known or chosen.ending) and (
            twice := [each for each in others if all(self.endings.split_also(each.ending))]
        ):
            others, chosen = twice, twice[-1]
        other = max(others, key=lambda each: self._seen(each.root), default=chosen)
        is_far_better = self._seen(other.root) > _BETTER_ROOT_RATIO * (known + 0.3)
        return other if is_far_better and (other.ending or not known) else chosen

    def _seen(self, root: str) -> int:
        """How often the news has this very word, if that is as a name."""
        return min(self._speller.sightings(root), self.analyser.record(root).occurrences + 1)

    def _listed(self, word: str, kind: str, linked: bool) -> Analysis | None:
        """One whose root is in the lexicon, the whole word first: හම්බන්තොට keeps its ට."""
        if self._lexicon.has(word) and kind != "PERSON":
            return Analysis(word)
        for reading in self.readings(word, linked) if kind else ():
            if self._lexicon.has(reading.root) and not (reading.of_a_post and kind in NAME_KINDS):
                kinds = {entry.kind for entry in self._lexicon.lookup(reading.root)} - {"LETTER"}
                is_case = self._is_case(reading.rule, kind, reading.ending)
                if kind == "PERSON":
                    kinds &= {"PERSON", "TITLE", "LOCATION"} if is_case else set()
                if kinds and (is_case or len(reading.root) > len(reading.rule.add) / 2):
                    return reading
        return None

    def _better_root(self, word: str, kind: str, chosen: Analysis) -> Analysis:
        """Another root with this ending, if text knows it far better, or knows neither and it is plainer."""
        if kind == "PERSON" and not self.endings.persons_change:
            return chosen
        known = self.analyser.record(chosen.root).support
        others = [
            (self.analyser.record(each.root).support, each)
            for each in self.readings(word, True)
            if each.ending == chosen.ending and each.root != chosen.root and not each.of_a_post
            if self._priors[kind](each.rule) or each.rule.cut not in self.endings.nominative
        ]
        support, other = max(others, key=lambda each: (each[0], not each[1].rule.cut), default=(0, chosen))
        if support > _BETTER_ROOT_RATIO * (known + 1):
            return other
        is_plainer = not known and chosen.rule.cut and not other.rule.cut
        return other if is_plainer and word in self.endings.join(other.root, other.ending) else chosen

    def _surname_or_genitive(self, word: str) -> Analysis | None:
        """Many surnames end in ගේ, but unlike a genitive they are about as common as their stem: ගමගේ."""
        genitive = self.endings.genitive
        if self.endings.persons_change or not word.endswith(genitive):
            return None
        stem = word.removesuffix(genitive)
        whole, bare = self.analyser.record(word), self.analyser.record(stem)
        if bare.occurrences > _STEM_RATIO * (whole.occurrences + 1):
            return self.analyser.analysis(Cut(stem, Rule("", genitive)))
        return Analysis(word) if whole.support and whole.occurrences > bare.occurrences else None

    def _name_prior(self, kind: str, rule: Rule) -> float:
        """How much likelier the rule is on a name than on any word."""
        if rule == BARE:
            return 1.0
        if not self._is_name_rule(rule, kind):
            return 0.0
        if self._is_case(rule, kind, self.endings.named(rule.add)):
            return _CASE_PRIOR[self.analyser.language]
        return float(len(rule.add) >= _UNMISTAKABLE_ENDING)

    def _is_name_rule(self, rule: Rule, kind: str) -> bool:
        is_unchanging = kind == "PERSON" and not self.endings.persons_change
        return not (rule.cut and is_unchanging) and self.endings.changes_regularly(rule.cut, rule.add)

    def _is_case(self, rule: Rule, kind: str, ending: str) -> bool:
        if rule == BARE or (not rule.cut and rule.add in self.endings.links):
            return True
        case, also = self.endings.split_also(ending)
        return self._cases.is_case(case, kind) or (also and not case and self.endings.also_on_bare_names)
