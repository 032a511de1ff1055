"""What in a sentence is to be translated: a glossary's terms, figures, and the tagger's spans, mended."""

from collections.abc import Container, Iterator
from itertools import compress, count, groupby
from typing import NamedTuple

from sitafilters.figures.finder import FigureFinder
from sitafilters.formats.bio import OUTSIDE, Span, covered, spans_of
from sitafilters.formats.stream import NOTHING, Part, Sentence
from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.rules import BARE, Cut, Rule
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import language_of
from sitafilters.translation.listed import NAMED, ListedNames
from sitafilters.translation.persons import PersonFinder
from sitafilters.translation.short_lines import ADDRESS, LONGEST_SHORT_LINE, ShortLines
from sitafilters.translation.terms import TermFinder
from sitafilters.translation.words import Words

FIGURE = "FIGURE"

# What a token may be, whatever its sentence. Most are none of these, and are never looked at again.
_LISTED, _PHRASE, _PLACE, _TERM, _FIGURE, _PERSONAL, _NAME = (1 << bit for bit in range(7))


class Mention(NamedTuple):
    """Some tokens, and all else that their translation depends on."""

    kind: str
    tokens: tuple[str, ...]
    following: str = ""  # a case particle after them, or the first letter of a word that they are linked to
    terms: tuple[Part, ...] = ()  # a glossary's, among them
    after_post: bool = False
    edited: Analysis | None = None  # of the last token, if the stream gives another than ours
    in_address: bool = False
    goes_on: bool = False  # Whether a word follows a figure, which it may then count or put in order.


class MentionFinder:
    """Without `persons` it finds only the glossary's terms."""

    def __init__(
        self,
        words: Words,
        listed: ListedNames,
        figures: FigureFinder,
        persons: PersonFinder | None,
        terms: TermFinder | None,
        short_lines: ShortLines,
    ) -> None:
        self._words, self._listed, self._figures = words, listed, figures
        self._persons, self._terms, self._short_lines = persons, terms, short_lines
        self._flags = WordCache(self._classify, 150_000).__getitem__

    def find(self, sentence: Sentence) -> list[tuple[int, Mention]]:
        """Each mention and where it starts, in order."""
        tokens = sentence.tokens
        flags = list(map(self._flags, tokens))
        notable = list(compress(count(), flags))
        terms = self._terms.find(sentence, (i for i in notable if flags[i] & _TERM)) if self._terms else []
        spans = self._spans(sentence, flags, notable) if self._persons else []
        names = [span for span in spans if span.kind in NAME_KINDS] if terms else []
        others = [
            Span(term.start, term.end, term.kind)
            for term in terms
            if not (term.options and any(start <= term.start and term.end <= end for start, end, _ in names))
        ]
        if self._persons and any(flags[i] & _FIGURE for i in notable):
            others += [Span(*figure, FIGURE) for figure in self._figures.find(tokens, covered(terms))]
        if others:
            taken = covered(others)
            spans = sorted([*others, *(rest for span in spans for rest in _outside(span, taken))])
        limits = [span.start for span in spans[1:]] + [len(tokens)]
        return [
            (span.start, self._mention(sentence, span, limit, terms))
            for span, limit in zip(spans, limits, strict=False)
        ]

    def _classify(self, token: str) -> int:
        key = lookup_key(token)
        flags = _TERM if self._terms and any(self._terms.first_step(key)) else 0
        if self._figures.may_be_in_one(token):
            return flags | _FIGURE
        if "-" in token:
            return flags | _PLACE * any(map(self._listed.is_place, filter(None, token.split("-"))))
        if self._persons and self._persons.is_personal(key):
            flags |= _PERSONAL
        ends, goes_on = self._listed.first_step(key)
        if ends or goes_on:
            return (
                flags
                | _LISTED
                | _PHRASE * bool(goes_on)
                | _PLACE * bool(ends and self._listed.is_place(token))
            )
        return flags | _NAME * bool(self._words.sure_kind(key))

    def _spans(self, sentence: Sentence, flags: list[int], notable: list[int]) -> list[Span]:
        tokens, tags = sentence.tokens, sentence.tags
        found = spans_of(tags)
        if len(tokens) <= LONGEST_SHORT_LINE and (whole_line := self._short_lines.spans(sentence)):
            return whole_line
        missed, personal = [], []
        for start in notable:
            if flags[start] & _PERSONAL:
                personal.append(start)
            if tags[start] == OUTSIDE and flags[start] & (_PHRASE | _PLACE):
                phrase = self._listed.phrase(tokens, start) if flags[start] & _PHRASE else None
                if phrase and set(tags[start : phrase.end]) == {OUTSIDE}:
                    missed.append(Span(start, phrase.end, phrase.kind))
                elif flags[start] & _PLACE:
                    missed.append(Span(start, start + 1, "LOCATION"))
            elif tags[start] == OUTSIDE and flags[start] & _NAME and not flags[start] & _PERSONAL:
                missed.append(Span(start, start + 1, self._words.sure_kind(self._words.key(tokens[start]))))
        if self._persons:
            found = self._persons.whole(sentence, found, personal)
        spans = []
        done = 0
        for span in sorted(found + missed) if missed else found:
            if span.end > done:
                span = self._mended(
                    tokens, flags, span if span.start >= done else span._replace(start=done), done
                )
                done = span.end
                # Dates, amounts and the like are translated by the lexicon or not at all.
                has_parts = span.kind in (*NAME_KINDS, *NAMED) or any(flags[span.start : done])
                if has_parts and not (
                    span.kind == "LOCATION" and self._words.is_ordinary(tokens, span.start)
                ):
                    spans.append(span)
        return spans

    def _mended(self, tokens: list[str], flags: list[int], span: Span, done: int) -> Span:
        """The span, grown to take in any listed name that the tagger has cut: නුවර is not නුවර එළිය."""
        if span.kind == "PERSON":
            return (
                span._replace(kind="LOCATION")
                if span.end - span.start == 1 and self._is_from_place(tokens[span.start])
                else span
            )
        if span.kind == "ORGANIZATION" and "".join(tokens[span.end : span.end + 1]).startswith(
            self._words.company_stems
        ):
            span = span._replace(end=span.end + 1)
        # The word after the previous span may be part of its markup already.
        for start in range(max(span.start - 1, min(span.start, done and done + 1)), span.end):
            if flags[start] & _PHRASE and (phrase := self._listed.phrase(tokens, start)):
                if start <= span.start and phrase.end >= span.end:
                    return Span(start, phrase.end, phrase.kind)
                span = Span(min(start, span.start), max(phrase.end, span.end), span.kind)
        return span

    def _is_from_place(self, token: str) -> bool:
        """No person takes a place's "from", so a lone word that has it is a place, if text knows its root."""
        if not token.endswith(self._words.endings.ablative):
            return False
        root, _, ending, _ = self._words.analysis(token, "")
        return ending == self._words.endings.ablative and self._words.analyser.record(root).occurrences > 0

    def _mention(self, sentence: Sentence, span: Span, limit: int, terms: list[Part]) -> Mention:
        start, end, kind = span
        tokens = tuple(sentence.tokens[start:end])
        following = "".join(sentence.tokens[end : end + 1])
        if kind == FIGURE:
            return Mention(kind, tokens, goes_on=language_of(following[:1]) is not None)
        kind = "LOCATION" if (in_address := kind == ADDRESS) else kind
        if not (following in self._words.endings.particles and end < limit and sentence.tags[end] == OUTSIDE):
            following = following[:1] if self._words.endings.is_linked(tokens[-1], following) else ""
        own = [
            each._replace(start=each.start - start, end=each.end - start)
            for each in terms
            if start <= each.start < end
        ]
        after_post = kind == "PERSON" and start > 0 and sentence.tags[start - 1].endswith("DESIGNATION")
        edited = self._edited(sentence, end - 1) if sentence.roots and kind in NAME_KINDS else None
        return Mention(kind, tokens, following, tuple(own), after_post, edited, in_address)

    def _edited(self, sentence: Sentence, position: int) -> Analysis | None:
        assert sentence.roots and sentence.endings
        root, rule = sentence.roots[position], sentence.endings[position]
        if (root, rule) == self._words.factors(sentence, position):
            return None
        return self._words.analyser.analysis(
            Cut(lookup_key(root), BARE if rule == NOTHING else Rule.parse(rule))
        )


def _outside(span: Span, taken: Container[int]) -> Iterator[Span]:
    for is_taken, group in groupby(range(span.start, span.end), taken.__contains__):
        if not is_taken:
            positions = list(group)
            yield Span(positions[0], positions[-1] + 1, span.kind)
