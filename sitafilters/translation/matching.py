"""The longest match on roots, in any list of phrases: the lexicon, a glossary, or a system's own names."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sitafilters.formats.moses_xml import LONGEST_SPAN
from sitafilters.lexicon.keys import phrase_key
from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import unescape
from sitafilters.text.scripts import is_word
from sitafilters.translation.words import Words


class Match(NamedTuple):
    end: int
    key: str  # as the list has it
    last: Analysis  # of its last word


class Step(NamedTuple):
    """What one more word makes of the words before it."""

    ends: tuple[tuple[str, Analysis], ...] = ()  # the phrases that it completes, and its reading in each
    letters: str = ""  # all the words so far, if a longer phrase begins with them


_NOWHERE = Step()


class PhraseIndex:
    """`keys` are `phrase_key`s. A loose match overlooks spaces, small words and confusable letters."""

    def __init__(self, keys: Iterable[str], words: Words, is_loose: bool = False) -> None:
        self._words, self._links, self._is_loose = words, words.endings.links, is_loose
        self._may_end = words.analyser.may_end
        self._fold: Callable[[str], str] = "{} ".format
        if is_loose:
            small = words.grammar.names.small_words
            self._fold = WordCache(
                lambda key: "".join(loose_key(word)[1:] for word in key.split(" ") if word not in small)
            ).__getitem__
        self._keys = {self._fold(key): key for key in keys}
        self._sorted = sorted(self._keys)
        # Every form of a phrase begins with one of these, which turns most words away unanalysed.
        cuts = tuple(cut for each in words.analyser.cuts if (cut := self._fold(each).rstrip()))
        stems = [key.rstrip() for key in self._keys]
        self._stems = {
            *stems,
            *(key[: -len(cut)] for key in stems if key.endswith(cuts) for cut in cuts if key.endswith(cut)),
        }
        self._next = lru_cache(20_000)(self._step)

    def first_step(self, key: str) -> Step:
        """What this word could begin, whatever follows it."""
        return self._step("", key, key.endswith(self._links))

    def matches(self, tokens: Sequence[str], start: int, following: str = "") -> list[Match]:
        """The phrases that begin here, longest first. The last word may have any ending."""
        found: list[Match] = []
        letters = ""
        for end in range(start + 1, min(start + LONGEST_SPAN, len(tokens)) + 1):
            key = self._words.key(tokens[end - 1])
            linked = (
                key.endswith(self._links) and key[-2] == (tokens[end] if end < len(tokens) else following)[:1]
            )
            ends, letters = self._next(letters, key, linked)
            if ends:
                found[:0] = [Match(end, *each) for each in ends]
            if not letters:
                break
        return found

    def _step(self, before: str, key: str, linked: bool) -> Step:
        if not is_word(key, self._words.grammar.language) and not (key := phrase_key(unescape(key))):
            return _NOWHERE
        ends = []
        stems = self._stems.intersection(accumulate(self._fold(key), initial=before))
        if stems and (self._is_loose or any(self._may_end(key[len(stem) - len(before) :]) for stem in stems)):
            for reading in self._words.readings(key, linked):
                if (last := self._fold(reading.root)) and (listed := self._keys.get(before + last)):
                    ends.append((listed, reading))
        letters = before + self._fold(self._words.endings.without_link(key) if linked else key)
        place = bisect_left(self._sorted, letters + "\0")
        goes_on = letters and place < len(self._sorted) and self._sorted[place].startswith(letters)
        return Step(tuple(ends), letters if goes_on else "") if ends or goes_on else _NOWHERE
