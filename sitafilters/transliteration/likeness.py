"""Whether two names sound alike, whichever script each is in."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from sitafilters.languages.tables import FOLDER, alternatives, read_rows
from sitafilters.text.scripts import CONSONANTS, SIGNS, VIRAMAS

_UNWRITTEN_VOWEL = re.compile(f"(?<=[{CONSONANTS}])(?![{SIGNS}])")
_DOUBLED = re.compile(r"(.)(?=\1)")
# An outline keeps the consonants that survive any way of spelling a name.
_OUTLINE = str.maketrans("Thjm", "tksn", "aeiouyv")
_LEAST_LIKENESS = 0.5
_LEAST_OUTLINE = 0.75


@cache
def _sounds() -> tuple[dict[int, str], list[tuple[str, str]]]:
    """The sound of each letter, and the clusters that sound as one."""
    letters, clusters = dict.fromkeys(map(ord, VIRAMAS), ""), []
    for _, (*sides, sound) in read_rows(FOLDER / "si-ta" / "sounds.tsv", 3):
        for letter in (letter for side in sides if side != "-" for letter in alternatives(side)):
            if len(letter) == 1:
                letters[ord(letter)] = sound
            else:
                clusters.append((letter, sound))
    return letters, clusters


@lru_cache(15_000)
def sound_of(key: str) -> str:
    """A lookup key in a rough Latin spelling, without long vowels or doubled consonants."""
    letters, clusters = _sounds()
    text = _UNWRITTEN_VOWEL.sub("a", key).replace(" ", "")
    for cluster, sound in clusters:
        text = text.replace(cluster, sound)
    return _DOUBLED.sub("", text.translate(letters))


@lru_cache(10_000)
def consonants_of(sound: str) -> str:
    return _DOUBLED.sub("", sound.translate(_OUTLINE))


def outline_of(sound: str) -> str:
    """What a name shares with nearly all its spellings. A last nasal is often only a nominative."""
    return consonants_of(sound).removesuffix("n") or sound[:2]


def is_alike(sound: str, other: str) -> bool:
    """Whether they could be one name. Vowels may differ freely, but hardly a consonant."""
    return (
        likeness(sound, other) >= _LEAST_LIKENESS
        and likeness(outline_of(sound), outline_of(other)) >= _LEAST_OUTLINE
    )


def likeness(sound: str, other: str) -> float:
    """From 0 to 1."""
    return _similarity()(sound, other)


@cache
def _similarity() -> Callable[[str, str], float]:
    from rapidfuzz.distance import Levenshtein  # Many a run never needs it.

    return Levenshtein.normalized_similarity
