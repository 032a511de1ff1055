"""How often a listed spelling of a name is among a transliterator's first candidates."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sitafilters.formats.lists import Pair
from sitafilters.text.scripts import Language, other
from sitafilters.transliteration.transliterator import Transliterator

NBEST = 5


class Accuracy(NamedTuple):
    """In per cent of the names."""

    top_1: float
    top_5: float
    names: int


def _comparable(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(c for c in text if unicodedata.category(c) != "Cf"))


def references(pairs: Iterable[Pair], target: Language) -> dict[str, set[str]]:
    """Each distinct name with all its listed spellings, from the pairs that are one word on both sides."""
    spellings: dict[str, set[str]] = {}
    for pair in pairs:
        if " " not in pair.si + pair.ta:
            name = _comparable(pair.side(other(target)))
            spellings.setdefault(name, set()).add(_comparable(pair.side(target)))
    return spellings


def accuracy(transliterator: Transliterator, names: Mapping[str, set[str]], kind: str) -> Accuracy:
    candidates = transliterator.transliterate(list(names), kind, NBEST)
    hits = [
        [_comparable(text) in listed for text, _ in spellings]
        for listed, spellings in zip(names.values(), candidates, strict=True)
    ]
    top_1, top_5 = (100 * sum(any(row[:n]) for row in hits) / len(hits) for n in (1, NBEST))
    return Accuracy(top_1, top_5, len(hits))
