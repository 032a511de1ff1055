"""The tagger's spans, mended by what the lexicon knows of places and institutions."""

from itertools import compress, count
from operator import itemgetter

from sitafilters.formats.bio import OUTSIDE, Span, spans_of
from sitafilters.formats.stream import Sentence
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import SHORTEST_STEM, Analyser
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.translation.entity import Entity
from sitafilters.translation.matcher import LONGEST_ENTRY, NAMED, LexiconMatcher

_UNMISTAKABLE = 7  # letters. Shorter place names may be ordinary words: ඇල්ල, மடு
_SHORTEST_IN_A_CASE = 4
_BEGINNING = {"si": 4, "ta": 5}  # the letters that all forms of such a name share

# A short Sinhala name is safe too in one of these cases, unless it is one of these words. Model-written.
_PLACE_ENDINGS = ("ට", "ෙන්", "දී")
_SINHALA_HOMOGRAPHS = "පදවිය කොටුව බිබිල නුවර මාලි පේරු ජර්සි මෝදර දකුණ දකුණු උතුර උතුරු මධ්යම ඇල්ල වන්නි".split()

# Places that are also adjectives, and the beginnings of the words that show it. Model-written.
_ARTICLES = ("ஒரு", "ஓர்", "பல", "சில")
_ORDINARY_BEFORE = {
    "காலி": ("அறை", "இட", "செய்", "பணியிட", "போத்தல்", "பாட்டில்", "வீடு", "மனை", "நில", "பெட்டி", "சிலிண்டர்"),
}


class SpanFinder:
    def __init__(self, source: Analyser, matcher: LexiconMatcher, lexicon: Lexicon) -> None:
        self._source = source
        self._matcher = matcher
        self._lexicon = lexicon
        self._continues = WordCache(lambda token: lexicon.continues(lookup_key(token)), 30_000).__getitem__
        self._begins = WordCache(lambda start: lexicon.begins_place(lookup_key(start)), 30_000).__getitem__
        self._is_place = WordCache(self._is_unmistakable, 15_000).__getitem__
        self._beginning = itemgetter(slice(_BEGINNING[source.language]))
        self._pair_begins = WordCache(self._begins_phrase, 10_000).__getitem__

    def spans(self, sentence: Sentence) -> list[Span]:
        tokens = sentence.tokens
        found = [
            self._retyped(tokens, span) if span.kind == "PERSON" else span
            for span in spans_of(sentence.tags)
            if not (tokens[span.start] in _ORDINARY_BEFORE and _is_adjective(tokens, span))
        ]
        if missed := self._missed(sentence):
            found = sorted(found + missed)
        spans = []
        done = 0
        for span in found:
            if span.end > done:
                if span.start < done:
                    span = span._replace(start=done)
                if span.kind != "PERSON":
                    # The word after the previous span may be part of its markup already.
                    span = self._widened(tokens, span, earliest=min(span.start, done and done + 1))
                done = span.end
                # Dates, amounts and the like are translated by the lexicon or not at all.
                if span.kind in NAME_KINDS or any(map(self._matcher.opens, tokens[span.start : done])):
                    spans.append(span)
        return spans

    def _missed(self, sentence: Sentence) -> list[Span]:
        """Listed places that the tagger passed over."""
        tokens, tags = sentence.tokens, sentence.tags
        missed = []
        for start in compress(count(), map(self._begins, map(self._beginning, tokens))):
            if tags[start] == OUTSIDE:
                length, kind = self._phrase(tokens, start)
                if kind == "LOCATION" and set(tags[start : start + length]) == {OUTSIDE}:
                    missed.append(Span(start, start + length, kind))
                elif self._is_place(tokens[start]):
                    missed.append(Span(start, start + 1, "LOCATION"))
        return missed

    def _is_unmistakable(self, token: str) -> bool:
        match = self._matcher.match(Entity("LOCATION", (token,)), 0)
        if not match or match.kind != "LOCATION":
            return False
        is_short_in_a_case = (
            match.readings[0].ending in _PLACE_ENDINGS and match.key not in _SINHALA_HOMOGRAPHS
        )
        return len(match.key) >= (_SHORTEST_IN_A_CASE if is_short_in_a_case else _UNMISTAKABLE)

    def _retyped(self, tokens: list[str], span: Span) -> Span:
        """No person is "from" in ෙන්: a lone word in that case is a place, if text knows its root."""
        if span.end - span.start == 1 and tokens[span.start].endswith("න්"):
            root, rule = self._source.split(lookup_key(tokens[span.start]))
            if rule == ("", "ෙන්") and self._source.record(root).occurrences:
                return span._replace(kind="LOCATION")
        return span

    def _widened(self, tokens: list[str], span: Span, earliest: int) -> Span:
        """The span, grown to take in any listed name that the tagger has cut: නුවර is not නුවර එළිය."""
        first = max(span.start - 1, earliest)
        for start in compress(count(first), map(self._continues, tokens[first : span.end])):
            length, kind = self._phrase(tokens, start)
            if kind in NAMED:
                if start <= span.start and start + length >= span.end:
                    return Span(start, start + length, kind)
                span = Span(min(start, span.start), max(start + length, span.end), span.kind)
        return span

    def _phrase(self, tokens: list[str], start: int) -> tuple[int, str]:
        """The length and kind of the entry of several words that begins here."""
        if (
            start + 1 < len(tokens)
            and self._continues(tokens[start])
            and self._pair_begins(f"{tokens[start]} {tokens[start + 1]}")
        ):
            match = self._matcher.match(Entity("LOCATION", tuple(tokens[start : start + LONGEST_ENTRY])), 0)
            if match and match.end > 1:
                return match.end, match.kind
        return 0, ""

    def _begins_phrase(self, pair: str) -> bool:
        first, second = map(lookup_key, pair.split(" "))
        return self._lexicon.has_prefix(f"{first} {second[:SHORTEST_STEM]}")


def _is_adjective(tokens: list[str], span: Span) -> bool:
    nouns = _ORDINARY_BEFORE[tokens[span.start]]
    following = "".join(tokens[span.start + 1 : span.start + 2])
    return following.startswith(nouns) or (span.start > 0 and tokens[span.start - 1] in _ARTICLES)
