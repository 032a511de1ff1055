"""Unknown tokens that only look unknown: other spellings of known words."""

from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.system import System

RESPELLING = "respelling"

_SHORTEST_MISSPELLING = 6  # shorter words that differ in one letter are mostly different words
_MISSPELLING_RATIO = 10


def respell(token: str, system: System, analyser: Analyser) -> str | None:
    """Known tokens that say the same as this one."""
    key = lookup_key(token)
    if known := system.variant(key):
        return known
    if is_word(key, system.language):
        unlinked = analyser.grammar.endings.without_link(key)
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
