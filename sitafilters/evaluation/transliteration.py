"""How often a listed spelling of a name is among a transliterator's first candidates."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sitafilters.formats.lists import Pair
from sitafilters.text.normalize import visible
from sitafilters.text.scripts import Language, other
from sitafilters.transliteration.transliterator import Transliterator

NBEST = 5


class Accuracy(NamedTuple):
    """In per cent of the names."""

    top_1: float
    top_5: float
    names: int


def references(pairs: Iterable[Pair], target: Language) -> dict[str, set[str]]:
    """Each distinct name with all its listed spellings, from the pairs that are one word on both sides."""
    spellings: dict[str, set[str]] = {}
    for pair in pairs:
        if " " not in pair.si + pair.ta:
            name = visible(pair.side(other(target)))
            spellings.setdefault(name, set()).add(visible(pair.side(target)))
    return spellings


def accuracy(transliterator: Transliterator, names: Mapping[str, set[str]], kind: str) -> Accuracy:
    candidates = transliterator.transliterate(list(names), kind, NBEST)
    hits = [
        [visible(text) in listed for text, _ in spellings]
        for listed, spellings in zip(names.values(), candidates, strict=True)
    ]
    top_1, top_5 = (100 * sum(any(row[:n]) for row in hits) / len(hits) for n in (1, NBEST))
    return Accuracy(top_1, top_5, len(hits))
