"""The root and ending of each word of a tagged sentence."""

from functools import lru_cache, partial

from sitafilters.formats.bio import OUTSIDE
from sitafilters.formats.stream import NOTHING, Sentence
from sitafilters.lexicon.glossary import term_key
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser, Analysis
from sitafilters.morphology.cases import NAME_KINDS, CaseMap
from sitafilters.morphology.endings import LINKS, ending_of, is_linked, is_title, split_also
from sitafilters.morphology.rules import BARE, Rule
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import is_word

LONGEST_WORD = 60
GE = "ගේ"
_STEM_RATIO = 2.5
_UNMISTAKABLE_ENDING = 6  # no name ends in this many letters of an ending by chance
_CASE_PRIOR = {"si": 10.0, "ta": 3.0}  # chosen on the dev names


def spelt_like(key: str, text: str) -> str:
    """The key with the joiners that the text has, as far as the two agree."""
    if text.startswith(key):
        return key
    length = next(n for n in range(len(text), -1, -1) if key.startswith(term_key(text[:n])))
    return normalize(text[:length] + key[len(term_key(text[:length])) :]).strip()


class RootFinder:
    def __init__(self, analyser: Analyser, lexicon: Lexicon, cases: CaseMap) -> None:
        self._analyser = analyser
        self._lexicon = lexicon
        self._cases = cases
        self._factors = lru_cache(12_000)(self._find)
        self._priors = {kind: lru_cache(10_000)(partial(self._name_prior, kind)) for kind in NAME_KINDS}

    def factors(self, sentence: Sentence, position: int) -> tuple[str, str]:
        """The token's root and ending as the stream writes them: the line's own, if it has them."""
        if sentence.roots and sentence.endings:
            return sentence.roots[position], sentence.endings[position]
        token, kind = sentence.tokens[position], sentence.tags[position][2:]
        following = "".join(sentence.tokens[position + 1 : position + 2])
        # Only the last word of a person's name is inflected, and not even that before a title.
        inside_name = (
            kind == "PERSON" and following and (sentence.tags[position + 1][0] == "I" or is_title(following))
        )
        if inside_name or len(token) > LONGEST_WORD:
            return token, NOTHING
        return self._factors(
            token, kind if kind in NAME_KINDS else kind and "WORD", is_linked(token, following)
        )

    def analysis(self, sentence: Sentence, position: int, kind: str) -> Analysis:
        """The token's root and rule as a name of this kind, whatever it is tagged as."""
        if sentence.tags[position][2:] != kind:
            sentence = Sentence(sentence.tokens[position : position + 2], [f"B-{kind}", OUTSIDE])
            position = 0
        root, ending = self.factors(sentence, position)
        return Analysis(root, BARE if ending == NOTHING else Rule.parse(ending))

    def _find(self, token: str, kind: str, linked: bool) -> tuple[str, str]:
        word = lookup_key(token)
        if not is_word(word, self._analyser.language):
            return token, NOTHING
        settled = self._surname_or_genitive(word) if kind == "PERSON" and word.endswith(GE) else None
        root, rule = settled or self._listed(word, kind, linked) or self._guessed(word, kind, linked)
        if rule == BARE:
            return token, NOTHING
        return spelt_like(root, normalize(token)), str(rule)

    def _listed(self, word: str, kind: str, linked: bool) -> Analysis | None:
        """An analysis whose root is in the lexicon, the whole word first: හම්බන්තොට keeps its ට."""
        if not kind:
            return Analysis(word, BARE) if self._lexicon.lookup(word) else None
        for option in self._analyser.listed(word, linked, self._lexicon.has):
            kinds = {entry.kind for entry in self._lexicon.lookup(option.root)}
            if kind == "PERSON":
                kinds &= {"PERSON", "TITLE", "LOCATION"} if self._is_case(option.rule, kind) else set()
            if kinds - {"LETTER"} and (
                len(option.root) > len(option.rule.add) / 2 or self._is_case(option.rule, kind)
            ):
                return option
        return None

    def _guessed(self, word: str, kind: str, linked: bool) -> Analysis:
        if kind not in NAME_KINDS:
            return self._analyser.split(word, linked)
        root, rule = self._analyser.choose(word, linked, self._priors[kind])
        if root.endswith("வவு") and rule.cut == "ு":
            # A Sinhala name in -va and its glide: நெலுவ + வில், however many Tamil roots end in வு.
            return Analysis(root[:-2], Rule("", "வ" + rule.add))
        return Analysis(root, rule)

    def _surname_or_genitive(self, word: str) -> Analysis | None:
        """Many surnames end in ගේ, but unlike a genitive they are about as common as their stem: ගමගේ."""
        stem = word.removesuffix(GE)
        whole, bare = self._analyser.record(word), self._analyser.record(stem)
        if bare.occurrences > _STEM_RATIO * (whole.occurrences + 1):
            return Analysis(stem, Rule("", GE))
        return Analysis(word, BARE) if whole.support and whole.occurrences > bare.occurrences else None

    def _name_prior(self, kind: str, rule: Rule) -> float:
        """How much likelier the rule is on a name than on any word."""
        if rule == BARE:
            return 1.0
        if kind == "PERSON" and self._analyser.language == "si" and rule.cut:
            return 0.0
        if rule.cut == "ம்" and not rule.add.startswith(("த்த", *LINKS)):
            return 0.0
        if self._is_case(rule, kind):
            return _CASE_PRIOR[self._analyser.language]
        return float(len(rule.add) >= _UNMISTAKABLE_ENDING)

    def _is_case(self, rule: Rule, kind: str) -> bool:
        if rule == BARE or (not rule.cut and rule.add in LINKS):
            return True
        case, also = split_also(ending_of(rule, self._analyser.language), self._analyser.language)
        # A bare Sinhala name that ends like "also" is nearly always just that name: අජිත්, ආනන්ද.
        return self._cases.is_case(case, kind) or (also and not case and self._analyser.language == "ta")
