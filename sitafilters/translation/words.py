"""The root and ending of a word. Each word is worked out once, for each way that it is used."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from sitafilters.formats.stream import NOTHING, Sentence
from sitafilters.languages.grammar import AFTER
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser, Analysis
from sitafilters.morphology.cases import NAME_KINDS, CaseMap
from sitafilters.morphology.compounds import seams
from sitafilters.morphology.rules import BARE, LONGEST_WORD, Cut, Rule
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import VIRAMAS, is_word
from sitafilters.transliteration.speller import Speller

_STEM_RATIO = 2.5
_BETTER_ROOT_RATIO = 3
_SHORTEST_NAME = 4  # letters
_SURE_SHARE = 0.6
_SELDOM = 30  # occurrences
_WELL_KNOWN = 10  # sightings as a name
_SHORTEST_ORDINARY, _ORDINARY_OCCURRENCES, _ORDINARY_SHARE = 5, 10, 0.1
_UNMISTAKABLE_ENDING = 6  # no name ends in this many letters of an ending by chance
_CASE_PRIOR = {"si": 10.0, "ta": 3.0}  # chosen on the dev names


def spelt_like(key: str, token: str) -> str:
    """The key with the joiners that the token has, as far as the two agree."""
    if (text := normalize(token)).startswith(key):
        return key
    length = next(n for n in range(len(text), -1, -1) if key.startswith(lookup_key(text[:n])))
    return normalize(text[:length] + key[len(lookup_key(text[:length])) :])


def root_text(tokens: Sequence[str], last: Analysis) -> str:
    """The tokens as a glossary would list them."""
    return " ".join([*tokens[:-1], spelt_like(last.root, tokens[-1]) if last.rule != BARE else tokens[-1]])


class Words:
    def __init__(self, analyser: Analyser, lexicon: Lexicon, cases: CaseMap, speller: Speller) -> None:
        self.analyser, self.grammar, self.endings = analyser, analyser.grammar, analyser.grammar.endings
        self._lexicon, self._cases, self._speller = lexicon, cases, speller
        self.is_name = WordCache(
            lambda root: (speller.is_name(root) and not self.is_derived(root)) or bool(self.sure_kind(root)),
            30_000,
        ).__getitem__
        self.companies = tuple(
            each.removesuffix(self.endings.nominative[0]).rstrip(VIRAMAS)
            for each in self.grammar.names.companies
        )  # with any ending
        self.is_listed = lexicon.has
        self.key = WordCache(lookup_key, 60_000).__getitem__
        self.readings: Callable[[str], list[Analysis]] = WordCache(
            lambda key: analyser.readings(key, linked=True) if len(key) <= LONGEST_WORD else [], 15_000
        ).__getitem__
        self._analysis = lru_cache(25_000)(self._analyse)
        self._priors = {kind: lru_cache(10_000)(partial(self._name_prior, kind)) for kind in NAME_KINDS}

    def analysis(self, token: str, kind: str, following: str = "") -> Analysis:
        """The likeliest one in an entity of this kind, or outside any. The root is a lookup key."""
        kind = kind if kind in NAME_KINDS else kind and "WORD"
        return self._analysis(self.key(token), kind, self.endings.is_linked(token, following))

    def readings_before(self, key: str, following: str) -> list[Analysis]:
        """Those that the next word allows: a last consonant is a link only if that begins with it."""
        if key.endswith(self.endings.links) and not self.endings.is_linked(key, following):
            return self.analyser.readings(key, linked=False)
        return self.readings(key)

    def factors(self, sentence: Sentence, position: int) -> tuple[str, str]:
        """The token's root and ending as the stream writes them."""
        token, kind = sentence.tokens[position], sentence.tags[position][2:]
        following = "".join(sentence.tokens[position + 1 : position + 2])
        # Only the last word of a person's name is inflected, and not even that before a title.
        if (
            kind == "PERSON"
            and following
            and (
                sentence.tags[position + 1][0] == "I"
                or self.title_place(sentence.tokens, position + 1) == AFTER
            )
        ):
            return token, NOTHING
        root, rule, _, _ = self.analysis(token, kind, following)
        return (token, NOTHING) if rule == BARE else (spelt_like(root, token), str(rule))

    def title_place(self, tokens: list[str], position: int) -> str:
        """Whether the token is a title that stands before a name or after one; empty if it is none."""
        title = self.grammar.title_forms.get(self.key(tokens[position]))
        return title.place if title and not self.is_ordinary(tokens, position) else ""

    def is_ordinary(self, tokens: list[str], position: int) -> bool:
        """Whether the token is a homograph that its neighbours show to be no name or title here."""
        if (key := self.key(tokens[position])) not in self.grammar.homographs:
            return False
        before, after = (self.key("".join(tokens[max(i, 0) : i + 1])) for i in (position - 1, position + 1))
        return self.grammar.is_ordinary(key, before, after)

    def sure_kind(self, token: str) -> str:
        """PERSON or LOCATION, if the word is hardly ever anything else, whatever the tagger says here."""
        usage = self._speller.usage(key := self.key(token))
        is_name = usage.name_share >= _SURE_SHARE or (
            usage.total < _SELDOM and self._speller.is_attested(key)
        )
        if not is_name or len(key) < _SHORTEST_NAME or self._lexicon.has(key):
            return ""
        return "PERSON" if usage.person > usage.place else "LOCATION"

    def is_derived(self, root: str) -> bool:
        """Whether a word that the news never has as a name is a form or a compound of ordinary words."""
        if self._speller.usage(root).name_share or len(root) < 2 * _SHORTEST_ORDINARY:
            return False
        splits = [(self.analyser.split(root).root,), *seams(root, self.grammar, unwritten=False)]
        return any(all(map(self._is_ordinary_root, parts)) for parts in splits if parts != (root,))

    def _is_ordinary_root(self, root: str) -> bool:
        usage = self._speller.usage(root)
        return (
            len(root) >= _SHORTEST_ORDINARY
            and usage.total >= _ORDINARY_OCCURRENCES
            and usage.name_share < _ORDINARY_SHARE
        )

    def _analyse(self, word: str, kind: str, linked: bool) -> Analysis:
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
            return Analysis(word)  # அகர்வால், Agarwal, is not "by Agar".
        if (known := self._seen(root)) >= _WELL_KNOWN:
            return chosen
        others = [
            each
            for each in self.readings_before(word, word[-2:] * linked)
            if each.rule == BARE or (each.ending and len(each.root) >= _SHORTEST_NAME and not each.of_a_post)
            if self._is_name_rule(each.rule, kind) and self._is_case(each.rule, kind, each.ending)
        ]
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
        for reading in self.readings_before(word, word[-2:] * linked) if kind else ():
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
            for each in self.readings(word)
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
