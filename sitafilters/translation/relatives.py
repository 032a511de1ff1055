"""What the known relatives of an unknown word translate to, and how it splits into known words."""

import re
from collections.abc import Container, Iterator
from itertools import islice
from math import exp
from typing import NamedTuple

from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.endings import TAMIL_LETTERS, ending_of, without_link
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import CONSONANTS, Language, is_word
from sitafilters.translation.system import System

_SHORTEST_STEM = 3
_SHORTEST_PART = 4
_LONGEST_CUT = 2
_MOST_RELATIVES = 25
_MOST_SCANNED = 120

# A relative that differs in one of these says the opposite.
_NEGATION: dict[Language, re.Pattern[str]] = {
    "si": re.compile("නො|නැ|රහිත"),
    "ta": re.compile("[ிஇ]ல்ல|ாத|ாம[லை]|ாவிட|மாட்ட|[அயவமலனர]ற்ற|ின்றி|வேண்டாம"),
}

_SINHALA_VOWELS = dict(zip("\u0dcf\u0dd2\u0dd4\u0dd9\u0ddd", "අඉඋඑඋ", strict=True))
_CONSONANT = re.compile(f"[{CONSONANTS}]")


class Relative(NamedTuple):
    key: str
    weight: float
    same_root: bool


class Parts(NamedTuple):
    """A translation taken apart at its last content word."""

    root: str  # with any words before it
    ending: str  # with any function words after it


def take_apart(text: str, analyser: Analyser, function_words: Container[str]) -> Parts:
    words = text.split(" ")
    head = max((i for i, word in enumerate(words) if word not in function_words), default=0)
    key, ending = lookup_key(words[head]), ""
    if is_word(key, analyser.language):
        root, rule = analyser.split(key, linked=without_link(key) != key)
        ending = ending_of(rule, analyser.language)
        if words[head].endswith(rule.add):
            words[head] = rule.undo(words[head])
        else:
            words[head] = root
    return Parts(" ".join(words[: head + 1]), " ".join([ending, *words[head + 1 :]]))


def relatives(word: str, system: System, analyser: Analyser) -> list[Relative]:
    """Translatable words that differ from this one in their ending alone, the closest first."""
    roots = {root for root, _ in analyser.options(word, linked=True)}
    found: dict[str, Relative] = {}
    for length in range(len(word), _SHORTEST_STEM - 1, -1):
        own_ending = word[length:]
        near_roots = [root for root in roots if len(root) <= length + _LONGEST_CUT]
        if not near_roots and (2 * length < len(word) or length <= _SHORTEST_STEM + 1):
            break
        for key in islice(system.translations.keys(word[:length]), _MOST_SCANNED):
            if key in found or key[length : length + 1] == own_ending[:1] != "":
                continue
            other_ending = key[length:]
            same_root = any(analyser.derives(root, key) for root in near_roots)
            is_close = 2 * length >= max(len(word), len(key)) and length > _SHORTEST_STEM + 1
            if (same_root or is_close) and _same_polarity(word, key, system.language):
                weight = exp(-0.45 * len(own_ending) - 0.25 * len(other_ending) + 1.5 * same_root)
                found[key] = Relative(key, weight, same_root)
        if len(found) >= _MOST_RELATIVES:
            break
    return sorted(found.values(), key=lambda relative: -relative.weight)[:_MOST_RELATIVES]


def compound_splits(word: str, system: System) -> Iterator[tuple[str, str]]:
    """Ways to read the word as a translatable word and a rest, undoing the sound changes at the join."""
    for cut in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 2):
        for first, rest in _unjoined(word[:cut], word[cut:], system.language):
            if len(first) >= _SHORTEST_PART - 1 and first in system.translations:
                yield first, rest


def _unjoined(left: str, right: str, language: Language) -> Iterator[tuple[str, str]]:
    if _CONSONANT.match(right) or is_word(right[0], language):
        yield without_link(left) if left[-2:-1] == right[0] else left, right
    if language == "si":
        if right[0] in _SINHALA_VOWELS:
            yield left, _SINHALA_VOWELS[right[0]] + right[1:]
    elif _CONSONANT.match(left[-1]) and right[0] != "்":
        rest = TAMIL_LETTERS[right[0]] + right[1:] if right[0] in TAMIL_LETTERS else "அ" + right
        yield left + "்", rest
        yield left + "ு", rest
        if left[-1] in "யவ":
            yield left[:-1], rest


def _same_polarity(word: str, other: str, language: Language) -> bool:
    return len(_NEGATION[language].findall(word)) == len(_NEGATION[language].findall(other))
