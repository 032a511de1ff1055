"""The entities of a sentence that are to be translated: a glossary's terms, and the tagger's around them."""

from collections.abc import Container, Iterator
from itertools import groupby

from sitafilters.formats.bio import OUTSIDE, Span, covered
from sitafilters.formats.stream import Sentence
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.endings import PARTICLES, is_title
from sitafilters.text.scripts import Language
from sitafilters.translation.entity import Entity
from sitafilters.translation.official import Hit, TermFinder
from sitafilters.translation.roots import RootFinder
from sitafilters.translation.spans import SpanFinder


class EntityFinder:
    def __init__(
        self, language: Language, roots: RootFinder, spans: SpanFinder | None, terms: TermFinder | None
    ) -> None:
        self._particles = PARTICLES[language]
        self._roots = roots
        self._spans = spans
        self._terms = terms

    def hits(self, sentence: Sentence) -> list[Hit]:
        return self._terms.hits(sentence) if self._terms else []

    def entities(self, sentence: Sentence) -> list[tuple[int, Entity]]:
        """Each entity and where it starts, in order."""
        spans = self._spans.spans(sentence) if self._spans else ()
        if not (hits := self.hits(sentence)):
            return [(span.start, self._entity(sentence, span)) for span in spans]
        taken = covered(hits)
        rests = [rest for span in spans for rest in _outside(span, taken)]
        entities = [(rest.start, self._entity(sentence, rest, taken)) for rest in rests]
        taken.update(rest.start for rest in rests)
        for start, end, kind, official in hits:
            entity = Entity(kind, tuple(sentence.tokens[start:end]), official=official)
            if official.translation and kind in NAME_KINDS:
                entity = entity._replace(following=self._following(sentence, end, taken))
            entities.append((start, entity))
        return sorted(entities)

    def _entity(self, sentence: Sentence, span: Span, taken: Container[int] = ()) -> Entity:
        start, end, kind = span
        tokens = tuple(sentence.tokens[start:end])
        if kind not in NAME_KINDS:
            return Entity(kind, tokens)
        last = self._roots.analysis(sentence, end - 1, kind)
        return Entity(kind, tokens, last, self._following(sentence, end, taken))

    def _following(self, sentence: Sentence, position: int, taken: Container[int]) -> str:
        """The title or case particle that stands here, if one does and nothing else has claimed it."""
        if sentence.tags[position : position + 1] != [OUTSIDE] or position in taken:
            return ""
        word = sentence.tokens[position]
        return word if word in self._particles or is_title(word) else ""


def _outside(span: Span, taken: Container[int]) -> Iterator[Span]:
    for is_taken, group in groupby(range(span.start, span.end), taken.__contains__):
        if not is_taken:
            positions = list(group)
            yield Span(positions[0], positions[-1] + 1, span.kind)
