"""The pairs that are fit to train on, from text that OCR may have read."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sitafilters.aligning.terms import lone_numbers
from sitafilters.documents.mending import mended
from sitafilters.documents.page import Word, text_of
from sitafilters.documents.words import SHORTEST_TELLING, known_share
from sitafilters.formats.sentence_pairs import SentencePair
from sitafilters.text.damage import find_damage
from sitafilters.text.normalize import WORD

_BATCH = 500  # pairs
_LEAST_KNOWN = 0.6  # of a side's words


def cleaned(pairs: Iterable[SentencePair]) -> Iterator[SentencePair]:
    """OCR's usual confusions are mended, but never in a name: a pair with a doubtful one is left out."""
    sound = filter(_is_sound, pairs)
    while batch := list(islice(sound, _BATCH)):
        sides = iter(mended([_words(side) for pair in batch for side in pair[:2]]))
        for pair, si, ta in zip(batch, sides, sides, strict=True):
            if _is_legible(si) and _is_legible(ta):
                yield pair._replace(si=text_of(si), ta=text_of(ta))


def misread_among(texts: list[str]) -> set[str]:
    """Those with an unknown word that is one of OCR's usual confusions away from a common one."""
    read = list(map(_words, texts))
    return {text for text, before, after in zip(texts, read, mended(read), strict=True) if before != after}


def _is_sound(pair: SentencePair) -> bool:
    return not (lone_numbers(pair.si, pair.ta) or find_damage(pair.si) or find_damage(pair.ta))


def _words(text: str) -> list[Word]:
    return [Word(word, 0, 0, by_ocr=True) for word in text.split()]


def _is_legible(words: list[Word]) -> bool:
    text = text_of(words)
    is_too_short_to_tell = all(len(word) < SHORTEST_TELLING for word in WORD.findall(text))
    return all(word.is_sure for word in words) and (is_too_short_to_tell or known_share(text) >= _LEAST_KNOWN)
