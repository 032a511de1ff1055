"""Translating an entity: the longest listed match on roots, then transliteration, then the case ending."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from sitafilters.formats.bio import Span
from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.lexicon.lexicon import Entry, Lexicon, key_of
from sitafilters.morphology.analyser import Analyser, Analysis
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.endings import PARTICLES, ending_of, is_linked, without_link
from sitafilters.morphology.rules import BARE
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.initials import translate_initials
from sitafilters.translation.options import Options, best, summed
from sitafilters.translation.roots import LONGEST_WORD
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.system import System
from sitafilters.translation.target import Target

_LONGEST_ENTRY = 16
_EVERYDAY_OCCURRENCES = 20
_NAMED = ("LOCATION", "ORGANIZATION")
_INFLECTED_TITLE = re.compile("(?:මහතා|මහත්මිය|මිය|මෙනවිය)(ගේ|ට|ගෙන්)")
_TAMIL_HONORIFIC = "அவர்கள்"
_UNUSED = Analysis("", BARE)
_GE = "ගේ"
_SECOND_READING = 0.4


class Entity(NamedTuple):
    """All that an entity's translation depends on."""

    kind: str
    tokens: tuple[str, ...]
    last: Analysis = _UNUSED  # of the last token, in the name of a person or place
    following: str = ""  # a title or case particle right after it, or ""


class Piece(NamedTuple):
    """Some of an entity's tokens and their translations. The last piece may take in the word after."""

    start: int
    end: int
    origin: str
    options: Options


class _Reading(NamedTuple):
    root: Options | str  # its translations, or a word that goes by sound
    ending: str = ""
    weight: float = 1.0


class _Match(NamedTuple):
    start: int
    end: int
    origin: str
    kind: str
    readings: list[_Reading]


class NameTranslator:
    def __init__(
        self, source: Analyser, target: Target, lexicon: Lexicon, sounds: Sounds, system: System | None
    ) -> None:
        self._source = source
        self._language = source.language
        self._target = target
        self._lexicon = lexicon
        self._sounds = sounds
        self._system = system
        self._carriable = lru_cache(100_000)(self._find_carriable)
        self._key = WordCache(lookup_key).__getitem__
        self._continues = WordCache(lexicon.continues).__getitem__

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

    def widened(self, tokens: list[str], spans: list[Span]) -> Iterator[Span]:
        """The spans, grown to take in any listed name that the tagger has cut: නුවර is not නුවර එළිය."""
        done = 0
        for span in spans:
            if span.end > done:
                span = span._replace(start=max(span.start, done))
                if span.kind != "PERSON":
                    # The word after the previous span may be part of its markup already.
                    span = self._widen(tokens, span, min(span.start, done and done + 1))
                done = span.end
                yield span

    def _widen(self, tokens: list[str], span: Span, earliest: int) -> Span:
        for start in range(max(span.start - 1, earliest), span.end):
            if self._continues(self._key(tokens[start])):
                window = tuple(tokens[start : start + _LONGEST_ENTRY])
                match = self._listed(Entity("LOCATION", window), list(map(self._key, window)), 0)
                if match and match.kind in _NAMED and start + match.end > max(span.start, start + 1):
                    if start <= span.start and start + match.end >= span.end:
                        return Span(start, start + match.end, match.kind)
                    span = Span(min(start, span.start), max(start + match.end, span.end), span.kind)
        return span

    def _matches(self, entity: Entity) -> Iterator[_Match]:
        words = list(map(self._key, entity.tokens))
        start = 0
        while start < len(words):
            match = self._listed(entity, words, start) or self._unlisted(entity, words, start)
            if match:
                yield match
            start = match.end if match else start + 1

    def _listed(self, entity: Entity, words: list[str], start: int) -> _Match | None:
        if len(words[start]) > LONGEST_WORD or is_word(
            words[start], self._target.language
        ):  # the lexicon goes both ways
            return None
        longest = None
        before = ""
        for position in range(start, min(len(words), start + _LONGEST_ENTRY)):
            is_whole = start == 0 and position + 1 == len(words)
            for root, rule in self._analyses(entity, words, position):
                if entries := _fitting(self._lexicon.lookup(before + root), entity.kind, is_whole):
                    roots = summed((entry.text, entry.weight) for entry in entries)
                    reading = _Reading(roots, ending_of(rule, self._language))
                    origin = (
                        EVERYDAY if self._is_everyday(before + root, entries[0].kind, entity) else "lexicon"
                    )
                    longest = _Match(start, position + 1, origin, entries[0].kind, [reading])
                    break
            spellings = (before + words[position], before + without_link(words[position]))
            if not (before := next((key + " " for key in spellings if self._continues(key)), "")):
                break
        return longest

    def _analyses(self, entity: Entity, words: list[str], position: int) -> Sequence[Analysis]:
        word = words[position]
        is_last = position + 1 == len(words)
        if entity.kind == "PERSON":
            analyses = [Analysis(word, BARE)]
        else:
            analyses = self._carriable(word, is_last or is_linked(word, words[position + 1]), entity.kind)
        if is_last and entity.last.rule != BARE:
            return [*analyses, Analysis(lookup_key(entity.last.root), entity.last.rule)]
        return analyses

    def _find_carriable(self, word: str, linked: bool, kind: str) -> list[Analysis]:
        """The word's analyses whose ending has a counterpart, the whole word first."""
        options = self._source.options(word, linked)
        return [
            each for each in options if self._target.can_carry(ending_of(each.rule, self._language), kind)
        ]

    def _unlisted(self, entity: Entity, words: list[str], start: int) -> _Match | None:
        word, kind = words[start], entity.kind
        if kind == "PERSON" and "." in word:
            initials = translate_initials(word, self._language, self._lexicon, self._sounds)
            return _Match(start, start + 1, "initials", kind, [_Reading(initials)])
        if kind not in NAME_KINDS or not is_word(word, self._language) or len(word) > LONGEST_WORD:
            return None
        is_last = start + 1 == len(words)
        root = lookup_key(entity.last.root) if is_last else word
        ending = ending_of(entity.last.rule, self._language) if is_last else ""
        if self._system and (roots := self._system.name(root)):
            return _Match(start, start + 1, "corpus", kind, [_Reading(roots, ending)])
        readings = [_Reading(root, ending)]
        if is_last and kind == "PERSON" and not entity.following and len(word) > 4 and word.endswith(_GE):
            # බණ්ඩාරගේ is both a surname and "Bandara's", so the reading not chosen is offered too.
            second = _Reading(word) if ending else _Reading(word.removesuffix(_GE), _GE)
            readings.append(second._replace(weight=_SECOND_READING))
        return _Match(start, start + 1, "transliteration", kind, readings)

    def _marker_after(self, entity: Entity, kind: str) -> tuple[str, str]:
        """The case that the next word gives the entity, and that word's translation if it is a title."""
        if entity.following in PARTICLES[self._language]:
            return f" {entity.following}", ""
        # Left to itself the decoder often drops මහතාගේ, as Tamil does, and the case with it.
        if kind == "PERSON" and (titled := _INFLECTED_TITLE.fullmatch(entity.following)):
            return titled[1], _TAMIL_HONORIFIC
        return "", ""

    def _is_everyday(self, key: str, kind: str, entity: Entity) -> bool:
        """Whether a decoder is likely to know these listed words, and to fit them to their context better."""
        words = key.split(" ")
        if kind == "TITLE":  # it stands on the other side of the name in the other language
            return True
        if kind in ("PERSON", "LETTER") or kind == entity.kind == "TEMPORAL":
            return False
        if kind == "LOCATION" and (entity.kind in _NAMED or len(words) == len(entity.tokens)):
            return False
        if kind == "ORGANIZATION" and self._begins_with_place(entity):
            return False
        return all(
            "." in word or self._source.record(word).occurrences >= _EVERYDAY_OCCURRENCES for word in words
        )

    def _begins_with_place(self, entity: Entity) -> bool:
        beginnings = (key_of(entity.tokens[:length]) for length in (1, 2))
        return any(entry.kind == "LOCATION" for key in beginnings for entry in self._lexicon.lookup(key))

    def _piece(self, entity: Entity, match: _Match) -> Piece:
        start, end, origin, kind, readings = match
        is_last = end == len(entity.tokens)
        marker, honorific = self._marker_after(entity, kind) if is_last else ("", "")
        if not all(self._target.can_carry(reading.ending + marker, kind) for reading in readings):
            marker = ""
        options: list[tuple[str, float]] = []
        for root, ending, weight in readings:
            forms = self._sounds.spell_name(root, kind) if isinstance(root, str) else root
            if marker and honorific:
                forms = {f"{text} {honorific}": p for text, p in forms.items()} | forms
            forms = self._target.carry(forms, ending + marker, kind)
            if not forms:
                break
            options += [(text, weight * p) for text, p in forms.items()]
        return Piece(start, end + bool(marker), origin, best(summed(options)))


def _fitting(entries: list[Entry], kind: str, is_whole: bool) -> list[Entry]:
    """The entries that can be meant inside an entity of this kind: its own kind's, if there are any."""
    if own := [entry for entry in entries if entry.kind == kind]:
        return own
    if kind == "PERSON":
        # A listed place with nothing beside it was mistaken for a person; beside a name it is a surname.
        return [
            each
            for each in entries
            if each.kind in ("LETTER", "TITLE", "DESIGNATION") or (is_whole and each.kind == "LOCATION")
        ]
    return [entry for entry in entries if entry.kind not in ("LETTER", "PERSON")]
