"""New sentences from labelled ones: listed names take the place, and the case ending, of those there."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE, Span, spans_of, tags_of
from sitafilters.formats.conll import Labelled
from sitafilters.morphology.analyser import Analyser
from sitafilters.tagging.rules.word_classes import WordClasses
from sitafilters.tagging.types import entity_type
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word
from sitafilters.training.tagging.names import Names
from sitafilters.training.tagging.targets import CERTAIN, is_soft

_WORDS_IN_A_NAME = (1, 1, 2, 2, 2, 3)
_DROP_TITLE = 0.5
_DROP_POST = 0.4
_KEEP_INITIALS = 0.8
_ATTEMPTS = 20


class NameSwapper:
    def __init__(self, names: Names, language: Language, seed: int) -> None:
        self._language = language
        self._chance = random.Random(seed)
        self._analyser = Analyser.load(language)
        # Where these stand, a name can stand too, and with no title or post beside it to give it away.
        self._pronouns: dict[str, str] = self._analyser.grammar.section("words")("pronouns", dict)
        self._classes = WordClasses({})
        self._person = next((kind for kind in names if entity_type(kind) == "PERSON"), None)
        self._names = {kind: self._shuffled_forever(entries) for kind, entries in names.items()}

    def sentences(self, corpus: Sequence[Labelled], count: int) -> Iterator[Labelled]:
        """`count` sentences. Those of a teacher keep its probabilities outside the new names."""
        hosts = [(sentence, slots) for sentence in corpus if (slots := self._slots(sentence))]
        if not hosts:
            raise SitaError(f"the corpus has no span of type {' or '.join(self._names)}")
        soft = is_soft(corpus[0])
        for sentence, slots in self._chance.choices(hosts, k=count):
            tokens, tags = list(sentence.tokens), list(sentence.tags)
            notes = list(sentence.notes) if soft else [CERTAIN] * len(tokens)
            limit = len(tokens)
            for slot in reversed(slots):
                start, end, name = self._replacement(sentence, slot)
                if name and end <= limit:
                    tokens[start:end] = name
                    tags[start:end] = tags_of([Span(0, len(name), slot.kind)], len(name))
                    notes[start:end] = [CERTAIN] * len(name)
                    limit = start
            yield Labelled(tokens, tags, notes if soft else ())

    def _slots(self, sentence: Labelled) -> list[Span]:
        slots = [span for span in spans_of(sentence.tags) if span.kind in self._names]
        if self._person:
            pronouns = [place for place, token in enumerate(sentence.tokens) if token in self._pronouns]
            slots += [
                Span(place, place + 1, self._person) for place in pronouns if sentence.tags[place] == OUTSIDE
            ]
        return sorted(slot for slot in slots if is_word(sentence.tokens[slot.end - 1], self._language))

    def _replacement(self, sentence: Labelled, slot: Span) -> tuple[int, int, list[str]]:
        start, end, kind = slot
        if kind != self._person:
            return start, end, self._inflected_name(kind, self._ending(sentence.tokens[end - 1]))
        classes = self._classes.of(sentence.tokens)
        initials = [sentence.tokens[place] for place in range(start, end) if classes[place] == "i"]
        words = islice(self._names[kind], self._chance.choice(_WORDS_IN_A_NAME) - 1)
        name = [
            *initials * (self._chance.random() < _KEEP_INITIALS),
            *(word for one in words for word in one),
        ]
        if self._chance.random() < _DROP_TITLE:
            start = len(classes[:start].rstrip("t"))
            end += classes[end : end + 1] == "u"
            if self._chance.random() < _DROP_POST:
                before = [span for span in spans_of(sentence.tags) if span.end == start]
                start = next((span.start for span in before if entity_type(span.kind) == "OTHER"), start)
        # A name before a title is bare, however it happens to end.
        ending = "" if classes[end : end + 1] == "u" else self._ending(sentence.tokens[end - 1])
        last = self._inflected_name(kind, ending)
        return start, end, last and name + last

    def _ending(self, word: str) -> str:
        key = lookup_key(word)
        if title := self._analyser.grammar.title_forms.get(key):
            return title.ending
        return self._pronouns[key] if key in self._pronouns else self._analyser.split(key).ending

    def _inflected_name(self, kind: str, ending: str) -> list[str]:
        """A listed name with the case ending; nothing if no name tried can take it."""
        for *first, last in islice(self._names[kind], _ATTEMPTS):
            if not ending:
                return [*first, last]
            if forms := self._analyser.forms(lookup_key(last), ending):
                rules, fits = zip(*forms, strict=True)
                return [*first, self._chance.choices(rules, fits)[0].apply(last)]
        return []

    def _shuffled_forever(self, names: Sequence[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
        while True:
            yield from self._chance.sample(names, len(names))
