"""What the classical taggers see of a sentence. Training and tagging both come through here.

A cue is a string, whose first character says what kind it is. A token is tagged by its own cues, and by
those of its neighbours that reach it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import add

import marisa_trie
import numpy as np

from sitafilters.errors import SitaError
from sitafilters.tagging.features import word_key
from sitafilters.tagging.viterbi import Integers
from sitafilters.text.cache import WordCache
from sitafilters.text.graphemes import graphemes

# For each kind of cue, how far before and after a token it is read, if the context is that wide.
REACH = {
    "w": (9, 9),  # the word
    "b": (1, 0),  # the word and the next
    "p": (0, 0),  # a prefix
    "s": (0, 0),  # a suffix
    "e": (1, 1),  # the ending or stem that neighbours see
    "h": (1, 1),  # the shape
    "l": (0, 0),  # the length
    "n": (0, 0),  # one to three graphemes
    "d": (1, 1),  # a numeral's form
    "c": (9, 9),  # a clue word
    "g": (1, 1),  # a place in a gazetteer's name
    "i": (9, 9),  # an input column
    "j": (2, 1),  # two of its values in a row
    "k": (2, 0),  # three
    "x": (1, 1),  # its value and the word
    "y": (1, 0),  # the word and the next value, or the value and the next word
}

_KEPT_AT_EACH_END = 15  # characters of a long word
_LONGEST_AFFIX = 6  # characters
_LONGEST_NAME = 8  # tokens
_LONGEST_ENDING, _SHORTEST_STEM = 6, 4  # characters, of a listed word that is inflected
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^0.,:/%-]+")
_REPEATS = re.compile(r"(.)\1+")


def cue_key(word: str) -> str:
    """The word's key, of bounded length. Only the gap beyond a sentence's ends has the empty key."""
    key = word and (word_key(word) or " ")
    return key if len(key) <= 2 * _KEPT_AT_EACH_END else key[:_KEPT_AT_EACH_END] + key[-_KEPT_AT_EACH_END:]


class Templates:
    def __init__(
        self,
        features: Sequence[str],
        context: int,
        inputs: int,
        clues: marisa_trie.Trie,
        gazetteers: Sequence[marisa_trie.Trie],
    ) -> None:
        self.offsets = range(-context, context + 1)
        self._features, self._inputs = set(features), inputs
        self._clues, self._gazetteers = clues, gazetteers
        self._key = WordCache(cue_key).__getitem__

    def read(self, sentences: Sequence[Sequence[str]]) -> tuple[list[str], list[list[str]], Integers]:
        """The sentences in one row with gaps around each: the key at each place, rows of the cues that
        depend on more than the key, and the places of the tokens."""
        gap = max(self.offsets.stop - 1, 2)
        edge = ["|" * self._inputs] * gap
        tokens = [*edge, *chain.from_iterable(chain.from_iterable(zip(sentences, repeat(edge))))]
        lengths = list(map(len, sentences))
        places = np.arange(sum(lengths)) + gap * np.repeat(np.arange(1, len(lengths) + 1), lengths)
        words, *columns = self._columns(tokens)
        keys = list(map(self._key, words))
        return keys, list(self._in_context(keys, columns)), places

    def of_word(self, key: str) -> list[str]:
        word = key.lower()
        if not key:
            return ["w"]
        cues = [f"w{word}"] if "words" in self._features else []
        if "affixes" in self._features:
            sizes = range(1, min(len(word), _LONGEST_AFFIX) + 1)
            cues += [f"p{word[:size]}" for size in sizes] + [f"s{word[-size:]}" for size in sizes]
            cues += [f"e-{word[-2:]}", f"e={word[-4:]}", f"e+{word[:4]}"]
        if "shape" in self._features:
            cues += ["h" + _REPEATS.sub(r"\1", "".join(map(_shape, key))), f"l{min(len(key), 12)}"]
        if "ngrams" in self._features:
            letters = ["<", *graphemes(word), ">"]
            ones = ["n" + letter for letter in letters]
            twos = list(map(add, ones, letters[1:]))
            cues += dict.fromkeys([*ones[1:-1], *twos, *map(add, twos, letters[2:])])
        if "digits" in self._features and _DIGIT.search(key):
            cues += ["d", "d" + _LETTERS.sub("a", _DIGIT.sub("0", key))]
        if "clues" in self._features and _listed_words(self._clues, word):
            cues.append("c")
        return cues

    def _columns(self, tokens: list[str]) -> list[list[str]]:
        if not self._inputs:
            return [tokens]
        factors = "|".join(tokens).split("|")
        width = self._inputs + 1
        if len(factors) != width * len(tokens):
            raise SitaError(f"the model reads tokens of the form WORD{'|TAG' * self._inputs}")
        return [factors[place::width] for place in range(width)]

    def _in_context(self, keys: list[str], columns: list[list[str]]) -> Iterator[list[str]]:
        words = "\n".join(keys).lower().split("\n")
        if "pairs" in self._features:
            yield _joined("b", words, words[1:])
        for number, values in enumerate(columns):
            yield _joined(f"i{number}", values)
            yield _joined(f"j{number}", values, values[1:])
            yield _joined(f"k{number}", values, values[1:], values[2:])
            if "pairs" in self._features:
                yield _joined(f"x{number}", words, values)
                yield _joined(f"y{number}>", words, values[1:])
                yield _joined(f"y{number}<", values, words[1:])
        for number, names in enumerate(self._gazetteers):
            yield _joined(f"g{number}", _places_in_names(names, words))


def _joined(kind: str, *rows: list[str]) -> list[str]:
    """A cue for each place of the first row. The others may be shorter."""
    return list(map(" ".join, zip(repeat(kind), rows[0], *(chain(row, repeat("")) for row in rows[1:]))))


@lru_cache(1 << 12)
def _shape(character: str) -> str:
    if character.isdigit():
        return "0"
    if character.isupper() or character.islower():
        return "A" if character.isupper() else "a"
    return character if character.isascii() or character in "।॥“”‘’–" else "x"


def _listed_words(listed: marisa_trie.Trie, text: str) -> int:
    """How many words the longest entry has that the text begins with. Its last may carry an ending."""
    for entry in reversed(listed.prefixes(text)):
        ending = text[len(entry) :].partition(" ")[0]
        if not ending or (len(ending) <= _LONGEST_ENDING and len(entry) >= _SHORTEST_STEM):
            return int(entry.count(" ")) + 1
    return 0


def _places_in_names(names: marisa_trie.Trie, words: list[str]) -> list[str]:
    places: list[str] = []
    while (start := len(places)) < len(words):
        length = _listed_words(names, " ".join(words[start : start + _LONGEST_NAME]))
        places += ["B", *["I"] * (length - 2), "E"] if length > 1 else ["S" if length else "O"]
    return places
