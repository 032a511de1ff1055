"""The known forms that are related to an unknown word, and what their translations are made of."""

from collections.abc import Container
from itertools import islice
from math import exp
from typing import NamedTuple

from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.rules import BARE
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.system import System

_SHORTEST_STEM = 3
_LONGEST_CUT = 2
_MOST_RELATIVES = 12
_MOST_SCANNED = 60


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
        bare = analyser.grammar.endings.without_link(key)
        # A form that no text has is a guess, and not worth a search for its root.
        root, rule = analyser.stored(key) or analyser.stored(bare) or (key, BARE)
        ending = analyser.grammar.endings.named(rule.add)
        words[head] = rule.undo(words[head]) if words[head].endswith(rule.add) else root
    return Parts(" ".join(words[: head + 1]), " ".join([ending, *words[head + 1 :]]))


def relatives(word: str, system: System, analyser: Analyser) -> list[Relative]:
    """Translatable words that differ from this one in their ending alone, the closest first."""
    roots = {root for root, _ in analyser.options(word, linked=True)}
    negations = analyser.grammar.negation.findall  # A form that differs in these says the opposite.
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
            if (same_root or is_close) and len(negations(word)) == len(negations(key)):
                weight = exp(-0.45 * len(own_ending) - 0.25 * len(other_ending) + 1.5 * same_root)
                found[key] = Relative(key, weight, same_root)
        if len(found) >= _MOST_RELATIVES:
            break
    return sorted(found.values(), key=lambda relative: -relative.weight)[:_MOST_RELATIVES]
