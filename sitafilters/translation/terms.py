"""A glossary's terms in a sentence, inflected or not."""

from collections.abc import Iterable

from sitafilters.formats.moses_xml import GLOSSARY
from sitafilters.formats.stream import Part, Sentence
from sitafilters.lexicon.glossary import Term, Terms
from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.rules import BARE
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import VIRAMAS, is_consonant
from sitafilters.translation.inflect import Inflection
from sitafilters.translation.listed import ListedNames
from sitafilters.translation.matching import Match, PhraseIndex
from sitafilters.translation.words import Words, root_text

_OWN_WORD_OCCURRENCES = 20
_OWN_WORD_RATIO = 5


class TermFinder:
    def __init__(self, terms: Terms, words: Words, listed: ListedNames, inflection: Inflection) -> None:
        self._terms, self._words, self._listed = terms, words, listed
        self._inflection = inflection
        self._index = PhraseIndex(terms.rows, words)
        self.first_step = self._index.first_step

    def find(self, sentence: Sentence, starts: Iterable[int]) -> list[Part]:
        """The longest term at each place, from left to right. One never to be marked has no options."""
        found: list[Part] = []
        for start in starts:
            if not (found and start < found[-1].end):
                parts = (
                    self._part(sentence, start, match)
                    for match in self._index.matches(sentence.tokens, start)
                )
                found += [part] if (part := next(filter(None, parts), None)) else []
        return found

    def _part(self, sentence: Sentence, start: int, match: Match) -> Part | None:
        end, key, last = match
        term = self._terms[key]
        following = self._words.key("".join(sentence.tokens[end : end + 1]))
        particle = f" {following}" if following in self._words.endings.particles else ""
        kinds = [
            kind for kind in self._kinds(term, last, sentence.tags[end - 1][2:]) if self._is_form(last, kind)
        ]
        if not kinds or (end == start + 1 and self._is_own_word(sentence.tokens[start], last)):
            return None
        if (
            term.translation
            and term.kind in NAME_KINDS
            and not self._is_used_as_name(sentence, start, end, term, key)
        ):
            return None
        kind = max(kinds, key=lambda kind: self._inflection.can_carry(last.ending + particle, kind))
        options = ((term.translation, 1.0),) if term.translation else ()
        return Part(
            start, end, GLOSSARY, kind, root_text(sentence.tokens[start:end], last), options, last.ending
        )

    def _kinds(self, term: Term, last: Analysis, tagged: str) -> tuple[str, ...]:
        """What the term may be, likeliest first. People and things take different endings."""
        if term.kind == "PERSON":
            return (term.kind,)
        is_thing = last.root.endswith(self._words.endings.nominative) or self._inflection.is_thing(
            term.translation
        )
        kind = term.kind or tagged or ("WORD" if is_thing else "PERSON")
        if term.kind == "LOCATION":
            return kind, "PERSON"
        return kind, *(
            ("DESIGNATION", "WORD") if not is_thing or kind == "PERSON" else ("WORD", "DESIGNATION")
        )

    def _is_form(self, last: Analysis, kind: str) -> bool:
        """A person's name has no stem form, and in Sinhala no case changes it: කමල is not කමල්."""
        endings, rule = self._words.endings, last.rule
        if rule == BARE or (not rule.cut and rule.add in endings.links):
            return True
        if (last.of_a_post and kind != "DESIGNATION") or not self._inflection.can_carry(last.ending, kind):
            return False
        if kind != "PERSON":  # Only a vowel takes the place of a last virama.
            return not (rule.cut and rule.cut in VIRAMAS and last.ending and is_consonant(rule.add[:1]))
        if not last.ending:
            return not rule.cut and rule.add in endings.object
        return endings.persons_change or not (rule.cut and endings.split_also(last.ending)[0])

    def _is_own_word(self, token: str, last: Analysis) -> bool:
        """Whether the word only looks like a form of the root, as අජිත් does of අජි."""
        analyser, word = self._words.analyser, self._words.key(token)
        if last.rule == BARE or last.rule.add in self._words.endings.links or last.of_a_post:
            return False
        least = _OWN_WORD_OCCURRENCES + _OWN_WORD_RATIO * analyser.record(last.root).occurrences
        own = analyser.split(word)
        return (
            analyser.record(word).occurrences > least
            and own.root != last.root
            and own.ending != (last.ending or None)
        )

    def _is_used_as_name(self, sentence: Sentence, start: int, end: int, term: Term, key: str) -> bool:
        """Not where the words are ordinary ones, nor where they only begin or end another listed name."""
        tokens = sentence.tokens
        beginning = loose_key(lookup_key(term.translation))[:3]
        for first in range(max(start - 2, 0), start + 1):
            longer = self._listed.phrase(tokens, first)
            if longer and longer.end >= end and longer.end - first > end - start:
                return any(loose_key(word).startswith(beginning) for word in longer.options[0][0].split(" "))
        if self._words.is_ordinary(tokens, start):
            return False
        beside = (i for i in (start - 1, end) if 0 <= i < len(tokens))
        return (
            " " in key
            or sentence.tags[start][2:] in NAME_KINDS
            or self._words.is_name(key)
            or any(self._words.title_place(tokens, i) for i in beside)
        )
