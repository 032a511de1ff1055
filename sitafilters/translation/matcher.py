"""The longest lexicon entry at a place in an entity, with any ending taken off its last word."""

from collections.abc import Sequence
from functools import lru_cache

from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.lexicon.lexicon import Entry, Lexicon, key_of
from sitafilters.morphology.analyser import Analyser, Analysis
from sitafilters.morphology.endings import ending_of, is_linked, without_link
from sitafilters.morphology.rules import BARE
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.entity import Entity, Match, Reading
from sitafilters.translation.options import summed
from sitafilters.translation.roots import LONGEST_WORD
from sitafilters.translation.target import Target

LONGEST_ENTRY = 16
_EVERYDAY_OCCURRENCES = 20
NAMED = ("LOCATION", "ORGANIZATION")


class LexiconMatcher:
    def __init__(self, source: Analyser, target: Target, lexicon: Lexicon) -> None:
        self._source = source
        self._target = target
        self._lexicon = lexicon
        self._core = Lexicon()
        self._key = WordCache(lookup_key, limit=50_000).__getitem__
        self._continues = WordCache(lexicon.continues, limit=50_000).__getitem__
        self._carriable = lru_cache(30_000)(self._find_carriable)

    def match(self, entity: Entity, start: int) -> Match | None:
        # The lexicon goes both ways, and would translate a word of the target language back.
        if is_word(self._key(entity.tokens[start]), self._target.language):
            return None
        longest = None
        before = ""
        for position in range(start, min(len(entity.tokens), start + LONGEST_ENTRY)):
            if not 0 < len(word := self._key(entity.tokens[position])) <= LONGEST_WORD:
                break
            is_whole = start == 0 and position + 1 == len(entity.tokens)
            for root, rule in self._analyses(entity, word, position):
                if entries := _fitting(self._lexicon.lookup(before + root), entity.kind, is_whole):
                    kind = entries[0].kind
                    origin = EVERYDAY if self._is_everyday(before + root, kind, entity) else "lexicon"
                    roots = summed((entry.text, entry.weight) for entry in entries)
                    reading = Reading(roots, ending_of(rule, self._source.language))
                    longest = Match(start, position + 1, origin, kind, [reading], before + root)
                    break
            spellings = (before + word, before + without_link(word))
            if not (before := next((key + " " for key in spellings if self._continues(key)), "")):
                break
        return longest

    def _analyses(self, entity: Entity, word: str, position: int) -> Sequence[Analysis]:
        is_last = position + 1 == len(entity.tokens)
        if entity.kind == "PERSON":
            analyses = [Analysis(word, BARE)]
        else:
            analyses = self._carriable(
                word, is_last or is_linked(word, entity.tokens[position + 1]), entity.kind
            )
        if is_last and entity.last.rule != BARE:
            return [*analyses, Analysis(lookup_key(entity.last.root), entity.last.rule)]
        return analyses

    def _find_carriable(self, word: str, linked: bool, kind: str) -> list[Analysis]:
        """The word's analyses whose ending has a counterpart, the whole word first."""
        found = [
            option
            for option in self._source.options(word, linked)
            if self._target.can_carry(ending_of(option.rule, self._source.language), kind)
        ]
        # Sinhala places in ේ or ් lose it before a vowel (මාතලේ, මාතලෙන්), too seldom for rules to be induced.
        return found + [
            Analysis(root + last, rule._replace(cut=last))
            for root, rule in found
            if not rule.cut and rule.add.startswith(("ේ", "ෙ", "ි")) and self._source.language == "si"
            for last in "ේ්"
        ]

    def _is_everyday(self, key: str, kind: str, entity: Entity) -> bool:
        """Whether a decoder is likely to know these listed words, and to fit them to their context better."""
        words = key.split(" ")
        if kind == "TITLE":  # it stands on the other side of the name in the other language
            return True
        if kind in ("PERSON", "LETTER") or kind == entity.kind == "TEMPORAL":
            return False
        if len(words) == len(entity.tokens) and self._lexicon.lookup(key)[:1] != self._core.lookup(key)[:1]:
            return False  # the user listed this very entity
        if kind == "LOCATION" and (entity.kind in NAMED or len(words) == len(entity.tokens)):
            return False
        if kind == "ORGANIZATION" and self._begins_with_place(entity):
            return False
        return all(
            "." in word or self._source.record(word).occurrences >= _EVERYDAY_OCCURRENCES for word in words
        )

    def _begins_with_place(self, entity: Entity) -> bool:
        beginnings = (key_of(entity.tokens[:length]) for length in (1, 2))
        return any(entry.kind == "LOCATION" for key in beginnings for entry in self._lexicon.lookup(key))


def _fitting(entries: list[Entry], kind: str, is_whole: bool) -> list[Entry]:
    """The entries that can be meant inside an entity of this kind: its own kind's, if there are any."""
    if own := [entry for entry in entries if entry.kind == kind]:
        return own
    if kind != "PERSON":
        return [entry for entry in entries if entry.kind not in ("LETTER", "PERSON")]
    # A listed place with nothing beside it was mistaken for a person; beside a name it is a surname.
    kinds = ("LETTER", "TITLE", "DESIGNATION", *["LOCATION"] * is_whole)
    return [entry for entry in entries if entry.kind in kinds]
