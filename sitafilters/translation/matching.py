"""The longest match on roots, in any list of phrases: the lexicon, a glossary, or a system's own names."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sitafilters.formats.moses_xml import LONGEST_SPAN
from sitafilters.lexicon.keys import phrase_key
from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.rules import SHORTEST_STEM
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import unescape
from sitafilters.translation.words import Words

_BEGINNING = 4  # letters
_LONGEST_CUT = 2


class Match(NamedTuple):
    end: int
    key: str  # as the list has it
    last: Analysis  # of its last word


class PhraseIndex:
    """`keys` are `phrase_key`s. A loose match overlooks spaces, small words and confusable letters."""

    def __init__(self, keys: Iterable[str], words: Words, is_loose: bool = False) -> None:
        self._words, small = words, words.grammar.names.small_words if is_loose else []
        fold: Callable[[str], str] = "{} ".format
        if is_loose:
            fold = WordCache(lambda word: "" if word in small else loose_key(word)[1:]).__getitem__
        self._fold = fold
        self._keys = {"".join(map(fold, key.split(" "))): key for key in keys}
        self._sorted = sorted(self._keys)
        firsts = {key.partition(" ")[0] for key in self._keys.values()}
        self._beginnings = {
            fold(word[: max(SHORTEST_STEM, min(_BEGINNING, len(word) - _LONGEST_CUT))]) for word in firsts
        }
        self._key = WordCache(lambda token: phrase_key(unescape(token)), 30_000).__getitem__
        self._may_begin = WordCache(self._has_beginning, 30_000).__getitem__

    def opens(self, token: str) -> bool:
        """Whether some phrase could begin here. Most words are turned away by their first letters."""
        return self._may_begin(token[: _BEGINNING + 2]) and (
            self.continues(token)
            or any(self._folded(each.root) in self._keys for each in self._words.readings(self._key(token)))
        )

    def continues(self, token: str) -> bool:
        """Whether a longer phrase begins with this word."""
        if not self._may_begin(token[: _BEGINNING + 2]):
            return False
        key = self._key(token)
        return any(self._goes_on(self._folded(each)) for each in {key, self._words.endings.without_link(key)})

    def matches(self, tokens: Sequence[str], start: int, following: str = "") -> list[Match]:
        """The phrases that begin here, longest first. The last word may have any ending."""
        found: list[Match] = []
        before = ""
        for end, token in enumerate(tokens[start : start + LONGEST_SPAN], start + 1):
            if not (key := self._key(token)):
                break
            after = tokens[end] if end < len(tokens) else following
            found[:0] = (
                Match(end, listed, reading)
                for reading in self._words.readings_before(key, after)
                if (last := self._folded(reading.root)) and (listed := self._keys.get(before + last))
            )
            endings = self._words.endings
            before += self._folded(endings.without_link(key) if endings.is_linked(key, after) else key)
            if not before or not self._goes_on(before):
                break
        return found

    def _folded(self, key: str) -> str:
        return "".join(map(self._fold, key.split(" "))) if " " in key else self._fold(key)

    def _goes_on(self, letters: str) -> bool:
        place = bisect_left(self._sorted, letters + "\0")
        return place < len(self._sorted) and self._sorted[place].startswith(letters)

    def _has_beginning(self, letters: str) -> bool:
        word = phrase_key(unescape(letters)).partition(" ")[0]
        return any(
            self._fold(word[:length]) in self._beginnings for length in range(SHORTEST_STEM, _BEGINNING + 1)
        )
