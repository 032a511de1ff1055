"""Finding a glossary's terms in a sentence, inflected or not, whatever the tagger made of them."""

from collections.abc import Iterator
from itertools import compress, count
from typing import NamedTuple

from sitafilters.formats.moses_xml import LONGEST_SPAN
from sitafilters.formats.stream import Sentence
from sitafilters.lexicon.glossary import Term, Terms, term_key
from sitafilters.morphology.analyser import SHORTEST_STEM, Analyser
from sitafilters.morphology.endings import LINKS, PARTICLES, ending_of, is_linked, split_also, without_link
from sitafilters.morphology.rules import BARE, Rule
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import unescape
from sitafilters.translation.entity import Official
from sitafilters.translation.target import Target

_THING_ENDINGS = ("ය", "ව", "ம்")  # of things and places, and seldom of people
_ACCUSATIVE = Rule("", "ව")
_OWN_WORD_OCCURRENCES = 20
_OWN_WORD_RATIO = 5


class Hit(NamedTuple):
    start: int
    end: int
    kind: str
    official: Official


class TermFinder:
    def __init__(self, terms: Terms, source: Analyser, target: Target) -> None:
        self._terms = terms
        self._source = source
        self._target = target
        self._may_begin = WordCache(self._begins_term, 100_000).__getitem__

    def hits(self, sentence: Sentence) -> list[Hit]:
        """The longest term at each place, from left to right."""
        hits: list[Hit] = []
        for start in compress(count(), map(self._may_begin, sentence.tokens)):
            if not (hits and start < hits[-1].end):
                hits += list(self._hits_at(sentence, start))[-1:]
        return hits

    def _begins_term(self, token: str) -> bool:
        word = term_key(unescape(token))
        return self._terms.has_prefix(word[:SHORTEST_STEM]) and (
            self._terms.has_prefix(without_link(word))
            or any(self._source.listed(word, True, self._terms.__contains__))
        )

    def _hits_at(self, sentence: Sentence, start: int) -> Iterator[Hit]:
        tokens = sentence.tokens
        before = ""
        for position in range(start, min(len(tokens), start + LONGEST_SPAN)):
            if not (word := term_key(unescape(tokens[position]))):
                return
            following = "".join(tokens[position + 1 : position + 2])
            before = term_key(f"{before} {word}").removesuffix(word)
            if reading := self._read(before, word, following, sentence.tags[position][2:]):
                yield Hit(start, position + 1, *reading)
            before += word if self._terms.has_prefix(before + word) else without_link(word)
            if not self._terms.has_prefix(before):
                return

    def _read(self, before: str, word: str, following: str, tagged: str) -> tuple[str, Official] | None:
        """The term that ends in this word: its kind, its translation and the word's ending."""
        linked = is_linked(word, following)
        particle = f" {following}" if following in PARTICLES[self._source.language] else ""
        for root, rule in self._source.listed(word, linked, lambda root: before + root in self._terms):
            term = self._terms[before + root]
            ending = ending_of(rule, self._source.language)
            kinds = sorted(
                _kinds(term, root, tagged),
                key=lambda kind: not self._target.can_carry(ending + particle, kind),
            )
            if rule == BARE or (not rule.cut and rule.add in LINKS):
                return kinds[0], Official(before + root, term.translation)
            kind = next((each for each in kinds if self._target.can_carry(ending, each)), None)
            is_form = kind and (kind != "PERSON" or self._suits_person(rule, ending))
            if kind and is_form and (before or not self._is_own_word(word, root)):
                return kind, Official(before + root, term.translation, ending if term.translation else "")
        return None

    def _suits_person(self, rule: Rule, ending: str) -> bool:
        """A person's name has no stem form, and in Sinhala no case changes it: කමල is not කමල්."""
        if not ending:
            return rule == _ACCUSATIVE
        return not (self._source.language == "si" and rule.cut and split_also(ending, "si")[0])

    def _is_own_word(self, word: str, root: str) -> bool:
        """Whether the word only looks like a form of the root, as අජිත් does of අජි."""
        least = _OWN_WORD_OCCURRENCES + _OWN_WORD_RATIO * self._source.record(root).occurrences
        return self._source.record(word).occurrences > least and self._source.split(word).root != root


def _kinds(term: Term, root: str, tagged: str) -> tuple[str, ...]:
    """What the term may be, likeliest first. People and things take different endings."""
    is_thing = root.endswith(_THING_ENDINGS) or term.translation.endswith(_THING_ENDINGS)
    kind = term.kind or tagged or ("WORD" if is_thing else "PERSON")
    if term.kind == "PERSON":
        return (kind,)
    return kind, "LOCATION" if kind in ("PERSON", "DESIGNATION") else "PERSON"
