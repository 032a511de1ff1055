"""The kinds of entry that a list can have, and what people call them."""

# Of two entries with the same weight, the one whose kind comes first here is listed first.
KINDS = ("LOCATION", "ORGANIZATION", "PERSON", "DESIGNATION", "TEMPORAL", "OTHER", "TITLE", "LETTER", "WORD")

_OTHER_NAMES = {
    "PERSON": "per name",
    "LOCATION": "loc place country province district division ds_division city town suburb village",
    "ORGANIZATION": "org organisation institution gov",
    "DESIGNATION": "post",
    "TEMPORAL": "date time",
    "OTHER": "misc",
}
_KIND_NAMED = {name: kind for kind in KINDS for name in [kind.lower(), *_OTHER_NAMES.get(kind, "").split()]}


def kind_named(name: str) -> str | None:
    return _KIND_NAMED.get(name.lower().replace(" ", "_"))
