"""The stream's entity types, and what corpora call them."""

from sitafilters.formats.bio import ENTITY_TYPES

_NAMES = {"PER": "PERSON", "LOC": "LOCATION", "ORG": "ORGANIZATION"} | {kind: kind for kind in ENTITY_TYPES}


def entity_type(corpus_type: str) -> str:
    return _NAMES.get(corpus_type, "OTHER")
