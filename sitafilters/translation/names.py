"""Translating an entity: the longest listed match on roots, then transliteration, then the case ending."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from sitafilters.formats.moses_xml import EVERYDAY, GLOSSARY
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.endings import PARTICLES, ending_of
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word, other
from sitafilters.translation.entity import Entity, Match, Part, Piece, Reading
from sitafilters.translation.initials import translate_initials
from sitafilters.translation.matcher import LexiconMatcher
from sitafilters.translation.options import Options, best, summed
from sitafilters.translation.roots import GE, LONGEST_WORD, spelt_like
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.system import System
from sitafilters.translation.target import Target

_INFLECTED_TITLE = re.compile("(?:මහතා|මහත්මිය|මිය|මෙනවිය)(ගේ|ට|ගෙන්)")
_TAMIL_HONORIFIC = "அவர்கள்"
_SECOND_READING = 0.4


class NameTranslator:
    def __init__(
        self, matcher: LexiconMatcher, target: Target, lexicon: Lexicon, sounds: Sounds, system: System | None
    ) -> None:
        self._matcher = matcher
        self._language = other(target.language)
        self._target = target
        self._lexicon = lexicon
        self._sounds = sounds
        self._system = system
        self._options = lru_cache(10_000)(self._inflected)

    def translate(self, entities: list[Entity], everyday: bool) -> list[list[Piece]]:
        """The pieces of each entity that can be translated with confidence; everyday words if asked for."""
        matches = [
            [each for each in self._matches(entity) if everyday or each.origin != EVERYDAY]
            for entity in entities
        ]
        self._sounds.prepare(
            (root, match.kind)
            for match in chain.from_iterable(matches)
            for root, _, _ in match.readings
            if isinstance(root, str)
        )
        return [
            [piece for match in found if (piece := self._piece(entity, match)).options]
            for entity, found in zip(entities, matches, strict=True)
        ]

    def parts(self, entity: Entity) -> Iterator[Part]:
        for start, end, origin, kind, (reading, *_), key in self._matches(entity):
            text = " ".join(entity.tokens[start:end])
            if key:
                text = spelt_like(key, text)
            elif end == len(entity.tokens) and origin != "initials":
                text = entity.last.root
            if options := self._roots(reading, kind):
                yield Part(start, end, origin, kind, text, best(options))

    def _roots(self, reading: Reading, kind: str) -> Options:
        root = reading.root
        return self._sounds.spell_name(root, kind) if isinstance(root, str) else dict(root)

    def _matches(self, entity: Entity) -> Iterator[Match]:
        if official := entity.official:
            reading = Reading(((official.translation, 1.0),), official.ending)
            yield Match(0, len(entity.tokens), GLOSSARY, entity.kind, (reading,), official.key)
            return
        start = 0
        while start < len(entity.tokens):
            if match := self._matcher.match(entity, start) or self._unlisted(entity, start):
                yield match
            start = match.end if match else start + 1

    def _unlisted(self, entity: Entity, start: int) -> Match | None:
        kind = entity.kind
        if kind not in NAME_KINDS or len(word := lookup_key(entity.tokens[start])) > LONGEST_WORD:
            return None
        if kind == "PERSON" and "." in word:
            initials = translate_initials(word, self._language, self._lexicon, self._sounds)
            return Match(start, start + 1, "initials", kind, (Reading(tuple(initials.items())),))
        is_last = start + 1 == len(entity.tokens)
        root = lookup_key(entity.last.root) if is_last else word
        ending = ending_of(entity.last.rule, self._language) if is_last else ""
        if not is_word(word, self._language) or not is_word(root, self._language):
            return None
        if self._system and (roots := self._system.name(root)):
            return Match(start, start + 1, "corpus", kind, (Reading(tuple(roots.items()), ending),))
        readings = [Reading(root, ending)]
        if is_last and kind == "PERSON" and not entity.following and len(word) > 4 and word.endswith(GE):
            # බණ්ඩාරගේ is both a surname and "Bandara's", so the reading not chosen is offered too.
            second = Reading(word) if ending else Reading(word.removesuffix(GE), GE)
            readings.append(second._replace(weight=_SECOND_READING))
        return Match(start, start + 1, "transliteration", kind, tuple(readings))

    def _piece(self, entity: Entity, match: Match) -> Piece:
        start, end, origin, kind, readings, _ = match
        marker = honorific = ""
        if entity.following and end == len(entity.tokens):
            marker, honorific = self._marker_after(entity, kind)
            if not all(self._target.can_carry(reading.ending + marker, kind) for reading in readings):
                marker = honorific = ""
        options = self._options(readings, kind, marker, honorific, origin == GLOSSARY)
        return Piece(start, end + bool(marker), origin, options)

    def _inflected(
        self, readings: tuple[Reading, ...], kind: str, marker: str, honorific: str, is_official: bool
    ) -> Options:
        carry = self._target.carry_official if is_official else self._target.carry
        options: list[tuple[str, float]] = []
        for reading in readings:
            forms = self._roots(reading, kind)
            if honorific:
                forms = {f"{text} {honorific}": p for text, p in forms.items()} | forms
            if not (forms := carry(forms, reading.ending + marker, kind)):
                break
            options += [(text, reading.weight * p) for text, p in forms.items()]
        return best(summed(options))

    def _marker_after(self, entity: Entity, kind: str) -> tuple[str, str]:
        """The case that the next word gives the entity, and that word's translation if it is a title."""
        if entity.following in PARTICLES[self._language]:
            return f" {entity.following}", ""
        # Left to itself the decoder often drops මහතාගේ, as Tamil does, and the case with it.
        if kind == "PERSON" and (titled := _INFLECTED_TITLE.fullmatch(entity.following)):
            return titled[1], _TAMIL_HONORIFIC
        return "", ""
