"""An entity on its way to a translation: the whole, its matched stretches, and their translations."""

from typing import NamedTuple

from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.rules import BARE
from sitafilters.translation.options import Options

NO_ANALYSIS = Analysis("", BARE)


class Official(NamedTuple):
    """What a glossary says of some words."""

    key: str
    translation: str  # empty if they are never to be marked
    ending: str = ""  # that they have in the text


class Entity(NamedTuple):
    """All that an entity's translation depends on."""

    kind: str
    tokens: tuple[str, ...]
    last: Analysis = NO_ANALYSIS  # of the last token of a person or place
    following: str = ""  # a title or case particle right after one
    official: Official | None = None


class Reading(NamedTuple):
    root: tuple[tuple[str, float], ...] | str  # its translations, or a word that goes by sound
    ending: str = ""
    weight: float = 1.0


class Match(NamedTuple):
    start: int
    end: int
    origin: str
    kind: str
    readings: tuple[Reading, ...]
    key: str = ""  # of the lexicon or glossary entry, if it is one


class Part(NamedTuple):
    """One word or listed phrase of a sentence, and its translations, both without their endings."""

    start: int
    end: int
    origin: str
    kind: str
    root: str
    options: Options


class Piece(NamedTuple):
    """Some of an entity's tokens and their translations. The last piece may take in the word after."""

    start: int
    end: int
    origin: str
    options: Options
