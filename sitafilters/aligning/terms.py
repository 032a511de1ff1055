"""The clues by which a sentence is compared with those of the other language."""

import re
from collections import Counter
from itertools import chain

from sitafilters.checking.facts import numbers_in
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import WORD, lookup_key
from sitafilters.transliteration.likeness import consonants_of, sound_of

# A term is a word's stem, or begins with one of these and is then the same in both languages.
LITERAL, SOUND = "=", "~"

_STEM = 5  # characters
_FEWEST_CONSONANTS, _MOST_CONSONANTS = 3, 4
_LATIN = re.compile("[a-z]{2,}")


def terms_of(text: str) -> list[str]:
    """The figures and Latin words, and the stem and sound of every other word."""
    return list(chain.from_iterable(map(_terms, text.split())))


def stems_of(text: str) -> list[str]:
    return [term for term in terms_of(text) if is_stem(term)]


def is_stem(term: str) -> bool:
    return term[0] not in (LITERAL, SOUND)


def lone_numbers(text: str, translation: str) -> int:
    """How many numbers only one of the two has."""
    own, theirs = Counter(numbers_in(text)), Counter(numbers_in(translation))
    return (own - theirs).total() + (theirs - own).total()


def _terms_of_chunk(chunk: str) -> tuple[str, ...]:
    key = lookup_key(chunk).lower()
    terms = [LITERAL + each for each in (*numbers_in(key), *_LATIN.findall(key))]
    for word in WORD.findall(key):
        terms.append(word[:_STEM])
        if len(consonants := consonants_of(sound_of(word))) >= _FEWEST_CONSONANTS:
            terms.append(SOUND + consonants[:_MOST_CONSONANTS])
    return tuple(terms)


_terms = WordCache(_terms_of_chunk).__getitem__
