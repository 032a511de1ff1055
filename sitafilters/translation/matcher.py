"""The longest lexicon entry at a place in an entity, with any ending taken off its last word."""

from functools import lru_cache

from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.lexicon.lexicon import Entry, Lexicon
from sitafilters.morphology.analyser import SHORTEST_STEM, Analyser, Analysis
from sitafilters.morphology.endings import LINKS, ending_of, is_linked, without_link
from sitafilters.morphology.rules import BARE
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.entity import NO_ANALYSIS, Entity, Match, Reading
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
        self._key = WordCache(lookup_key, limit=15_000).__getitem__
        self._continues = WordCache(lexicon.continues, limit=15_000).__getitem__
        self.opens = WordCache(self._opens_entry, limit=30_000).__getitem__
        self._begins = WordCache(lexicon.has_prefix, limit=10_000).__getitem__
        self._is_common = WordCache(self._has_common_words, limit=10_000).__getitem__
        self._entry = lru_cache(15_000)(self._find_entry)

    def match(self, entity: Entity, start: int) -> Match | None:
        tokens = entity.tokens
        if not self.opens(tokens[start]) and (start + 1 < len(tokens) or entity.last.rule == BARE):
            return None
        # The lexicon goes both ways, and would translate a word of the target language back.
        if is_word(self._key(tokens[start]), self._target.language):
            return None
        longest = None
        before = ""
        for position in range(start, min(len(tokens), start + LONGEST_ENTRY)):
            if not 0 < len(word := self._key(tokens[position])) <= LONGEST_WORD:
                break
            if position + 1 == len(tokens):
                found = self._entry(before, word, True, entity.kind, start == 0, entity.last)
            else:
                found = self._entry(before, word, is_linked(word, tokens[position + 1]), entity.kind)
            if found:
                longest = position + 1, found
            if word.endswith(LINKS) and not self._continues(before + word):
                word = without_link(word)
            if not self._continues(before + word):
                break
            before += word + " "
        if not longest:
            return None
        end, (key, kind, reading) = longest
        origin = EVERYDAY if self._is_everyday(key, kind, entity) else "lexicon"
        return Match(start, end, origin, kind, (reading,), key)

    def _opens_entry(self, token: str) -> bool:
        """Whether some entry could begin here. Most words are turned away by this alone."""
        word = lookup_key(token)
        return self._begins(word[:SHORTEST_STEM]) and (
            any(self._source.listed(word, True, self._lexicon.has))
            or self._lexicon.continues(word)
            or (word.endswith(LINKS) and self._lexicon.continues(without_link(word)))
        )

    def _find_entry(
        self,
        before: str,
        word: str,
        linked: bool,
        kind: str,
        is_whole: bool = False,
        last: Analysis = NO_ANALYSIS,
    ) -> tuple[str, str, Reading] | None:
        """The key, kind and reading of the entry that ends in this word, inside an entity of this kind."""
        language = self._source.language
        if kind == "PERSON":
            analyses = [Analysis(word, BARE)]
        else:
            listed = self._source.listed(word, linked, lambda root: self._lexicon.has(before + root))
            analyses = [
                each for each in listed if self._target.can_carry(ending_of(each.rule, language), kind)
            ]
        if last.rule != BARE:
            analyses.append(Analysis(lookup_key(last.root), last.rule))
        for root, rule in analyses:
            if entries := _fitting(self._lexicon.lookup(before + root), kind, is_whole):
                roots = summed((entry.text, entry.weight) for entry in entries)
                return (
                    before + root,
                    entries[0].kind,
                    Reading(tuple(roots.items()), ending_of(rule, language)),
                )
        return None

    def _is_everyday(self, key: str, kind: str, entity: Entity) -> bool:
        """Whether a decoder is likely to know these listed words, and to fit them to their context better."""
        is_whole = key.count(" ") + 1 == len(entity.tokens)
        if kind == "TITLE":  # it stands on the other side of the name in the other language
            return True
        if kind in ("PERSON", "LETTER") or kind == entity.kind == "TEMPORAL":
            return False
        if is_whole and self._lexicon.lookup(key)[:1] != self._core.lookup(key)[:1]:
            return False  # the user listed this very entity
        if kind == "LOCATION" and (entity.kind in NAMED or is_whole):
            return False
        if kind == "ORGANIZATION" and self._begins_with_place(entity):
            return False
        return self._is_common(key)

    def _has_common_words(self, key: str) -> bool:
        return all(
            "." in word or self._source.record(word).occurrences >= _EVERYDAY_OCCURRENCES
            for word in key.split(" ")
        )

    def _begins_with_place(self, entity: Entity) -> bool:
        beginnings = (" ".join(map(self._key, entity.tokens[:length])) for length in (1, 2))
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
