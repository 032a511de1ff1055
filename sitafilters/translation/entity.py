"""An entity on its way to a translation: the whole, its matched stretches, and their translations."""

from typing import NamedTuple

from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.rules import BARE
from sitafilters.translation.options import Options

_NO_ANALYSIS = Analysis("", BARE)


class Entity(NamedTuple):
    """All that an entity's translation depends on. Only persons and places have the last two."""

    kind: str
    tokens: tuple[str, ...]
    last: Analysis = _NO_ANALYSIS  # of the last token
    following: str = ""  # a title or case particle right after it


class Reading(NamedTuple):
    root: Options | str  # its translations, or a word that goes by sound
    ending: str = ""
    weight: float = 1.0


class Match(NamedTuple):
    start: int
    end: int
    origin: str
    kind: str
    readings: list[Reading]
    key: str = ""  # of the lexicon entry, if it is one


class Piece(NamedTuple):
    """Some of an entity's tokens and their translations. The last piece may take in the word after."""

    start: int
    end: int
    origin: str
    options: Options
