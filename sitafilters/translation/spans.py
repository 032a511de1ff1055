"""The tagger's spans, mended by what the lexicon knows of places and institutions."""

from collections.abc import Iterator

from sitafilters.formats.bio import OUTSIDE, Span, spans_of
from sitafilters.formats.stream import Sentence
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import SHORTEST_STEM, Analyser
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.translation.entity import Entity, Match
from sitafilters.translation.matcher import LONGEST_ENTRY, NAMED, LexiconMatcher

_UNMISTAKABLE = 7  # letters. Shorter place names may be ordinary words: ඇල්ල, மடு
_BEGINNING = 4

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
        self._continues = WordCache(lambda token: lexicon.continues(lookup_key(token)), 50_000).__getitem__
        self._begins = WordCache(lambda start: lexicon.has_prefix(lookup_key(start)), 50_000).__getitem__
        self._is_place = WordCache(self._is_unmistakable, 50_000).__getitem__

    def spans(self, sentence: Sentence) -> Iterator[Span]:
        tokens = sentence.tokens
        tagged = [
            self._retyped(tokens, span) for span in spans_of(sentence.tags) if not _is_adjective(tokens, span)
        ]
        done = 0
        for span in sorted([*tagged, *self._missed(sentence)]):
            if span.end > done:
                span = span._replace(start=max(span.start, done))
                if span.kind != "PERSON":
                    # The word after the previous span may be part of its markup already.
                    span = self._widened(tokens, span, earliest=min(span.start, done and done + 1))
                done = span.end
                yield span

    def _missed(self, sentence: Sentence) -> Iterator[Span]:
        """Listed places that the tagger passed over."""
        for start, (token, tag) in enumerate(zip(sentence.tokens, sentence.tags, strict=True)):
            if tag == OUTSIDE and self._begins(token[:_BEGINNING]):
                match = self._phrase(sentence.tokens, start)
                if (
                    match
                    and match.kind == "LOCATION"
                    and set(sentence.tags[start : start + match.end]) == {OUTSIDE}
                ):
                    yield Span(start, start + match.end, "LOCATION")
                elif self._is_place(token):
                    yield Span(start, start + 1, "LOCATION")

    def _is_unmistakable(self, token: str) -> bool:
        match = self._matcher.match(Entity("LOCATION", (token,)), 0)
        if not match or match.kind != "LOCATION":
            return False
        is_short_in_a_case = (
            match.readings[0].ending in _PLACE_ENDINGS and match.key not in _SINHALA_HOMOGRAPHS
        )
        return len(match.key) >= (_BEGINNING if is_short_in_a_case else _UNMISTAKABLE)

    def _retyped(self, tokens: list[str], span: Span) -> Span:
        """No person is "from" in ෙන්: a lone word in that case is a place, if text knows its root."""
        if span.kind == "PERSON" and span.end - span.start == 1:
            root, rule = self._source.split(lookup_key(tokens[span.start]))
            if rule == ("", "ෙන්") and self._source.record(root).occurrences:
                return span._replace(kind="LOCATION")
        return span

    def _widened(self, tokens: list[str], span: Span, earliest: int) -> Span:
        """The span, grown to take in any listed name that the tagger has cut: නුවර is not නුවර එළිය."""
        for start in range(max(span.start - 1, earliest), span.end):
            if (match := self._phrase(tokens, start)) and match.kind in NAMED:
                end = start + match.end
                if start <= span.start and end >= span.end:
                    return Span(start, end, match.kind)
                span = Span(min(start, span.start), max(end, span.end), span.kind)
        return span

    def _phrase(self, tokens: list[str], start: int) -> Match | None:
        """The entry of several words that begins here, counted from here."""
        if start + 1 == len(tokens) or not self._continues(tokens[start]):
            return None
        first, second = map(lookup_key, tokens[start : start + 2])
        if not self._lexicon.has_prefix(f"{first} {second[:SHORTEST_STEM]}"):
            return None
        match = self._matcher.match(Entity("LOCATION", tuple(tokens[start : start + LONGEST_ENTRY])), 0)
        return match if match and match.end > 1 else None


def _is_adjective(tokens: list[str], span: Span) -> bool:
    nouns = _ORDINARY_BEFORE.get(tokens[span.start])
    if not nouns:
        return False
    following = "".join(tokens[span.start + 1 : span.start + 2])
    return following.startswith(nouns) or (span.start > 0 and tokens[span.start - 1] in _ARTICLES)
