"""What can be put right in text that was copied from a PDF or a web page, where the word counts agree."""

import html
import re

from sitafilters.documents.words import occurrences
from sitafilters.text.damage import JOINER_ENTITY, LOST_JOINER, find_damage
from sitafilters.text.normalize import MISPLACED_SIGN, WORD, logical_order, normalize
from sitafilters.text.scripts import SINHALA_VIRAMA, ZWJ

_TWO_PIECES = re.compile(f"(?<!\\S)(?<![\\d%] )(\\S*{SINHALA_VIRAMA}) (?=({WORD.pattern}))")


def repaired(lines: list[str]) -> list[str]:
    """For the lines of one document. The result is normalised."""
    lines = list(map(without_joiner_entities, lines))
    if any(map(MISPLACED_SIGN.search, lines)):
        lines = [WORD.sub(_in_known_order, line) for line in lines]
    return [normalize(_TWO_PIECES.sub(_joined, line)) for line in lines]


def without_joiner_entities(text: str) -> str:
    return re.sub(JOINER_ENTITY, lambda entity: html.unescape(entity[0]), text)


def _in_known_order(word: re.Match[str]) -> str:
    turned = logical_order(word[0])
    return turned if occurrences(turned) and not occurrences(word[0]) else word[0]


def _joined(pieces: re.Match[str]) -> str:
    first, second = pieces.groups()
    is_one_word = occurrences(first + second) and any(
        damage.problem == LOST_JOINER for damage in find_damage(f"{first} {second}")
    )
    return first + ZWJ if is_one_word else pieces[0]
