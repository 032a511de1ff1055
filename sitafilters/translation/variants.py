"""Unknown tokens that only look unknown: other spellings of known words, and numbers with an ending."""

import re

from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.endings import without_link
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import JOINERS, SINHALA, TAMIL, is_word
from sitafilters.translation.options import Options
from sitafilters.translation.system import System

# Stands for a number, or Latin letters, in the templates that a system folder learns: #ஆம் is "# වන".
SLOT = "#"

_GLUED = re.compile(f"([0-9A-Za-z](?:[0-9A-Za-z.,:%/=-]*[0-9A-Za-z%=])?)-?([{SINHALA}{TAMIL}{JOINERS}]+)")
_NUMBER = re.compile(r"\d[\d.,:/%=-]*")

_SHORTEST_MISSPELLING = 6  # shorter words that differ in one letter are mostly different words
_MISSPELLING_RATIO = 10


def split_glued(token: str) -> tuple[str, str] | None:
    """The number or Latin word, and the ending written on to it."""
    return (match[1], match[2]) if (match := _GLUED.fullmatch(token)) else None


def respell(token: str, system: System, analyser: Analyser) -> str | None:
    """Known tokens that say the same as this one."""
    key = lookup_key(token)
    if known := system.variant(key):
        return known
    if is_word(key, system.language):
        unlinked = without_link(key)
        if (
            unlinked != key
            and analyser.split(key, linked=True).rule.add
            and (known := system.variant(unlinked))
        ):
            return known
        return _corrected(key, system, analyser)
    parts = [system.variant(lookup_key(part)) for part in token.split("-")]
    if len(parts) > 1 and all(part and is_word(part, system.language) for part in parts):
        return " ".join(filter(None, parts))
    return None


def fill_template(token: str, system: System) -> Options:
    """Translations that copy the token's digits or Latin letters, and translate only its ending."""
    if not (glued := split_glued(token)):
        return {}
    _, templates = system.translate(SLOT + without_link(lookup_key(glued[1])))
    return {template.replace(SLOT, glued[0]): p for template, p in templates.items()}


def is_mistranslated_number(token: str, system: System) -> bool:
    """Whether bad alignments have taught the decoder to turn this number into something else."""
    if not _NUMBER.fullmatch(token):
        return False
    _, options = system.translate(token)
    return bool(options) and not any(token.lstrip("0") in text for text in list(options)[:2])


def _corrected(key: str, system: System, analyser: Analyser) -> str | None:
    known = system.variant(loose_key(key)) if len(key) >= _SHORTEST_MISSPELLING else None
    # A spelling that is common in its own right is a word of its own.
    if (
        known
        and analyser.record(key).occurrences * _MISSPELLING_RATIO
        <= analyser.record(lookup_key(known)).occurrences
    ):
        return known
    return None
