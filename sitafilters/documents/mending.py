"""OCR's usual confusions, mended by the word counts. Names and figures are only pointed out."""

import re
from collections.abc import Iterator
from functools import cache

from sitafilters.documents.facts import facts
from sitafilters.documents.page import Word
from sitafilters.documents.words import occurrences
from sitafilters.formats.bio import OUTSIDE
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.normalize import WORD
from sitafilters.text.scripts import LANGUAGES
from sitafilters.text.tokenize import tokenize

_SHORTEST = 3  # characters
_FEWEST_OCCURRENCES = 10  # of a word that replaces an unknown one
_NAMES = ("PERSON", "LOCATION")


def mended(paragraphs: list[list[Word]]) -> list[list[Word]]:
    """In the result, only a name or a figure is still unsure."""
    tokens = [[tokenize(word.text) for word in words] for words in paragraphs]
    tagged = EntityTagger().tag([[token for own in line for token in own] for line in tokens])
    result = []
    for words, line, tags in zip(paragraphs, tokens, map(iter, tagged), strict=True):
        kinds = [{next(tags) for _ in own} - {OUTSIDE} for own in line]
        result.append(list(map(_mended, words, kinds)))
    return result


def _mended(word: Word, tags: set[str]) -> Word:
    if word.is_sure or any(tag.endswith(_NAMES) for tag in tags) or re.search(r"\d", word.text):
        return word
    text = WORD.sub(lambda match: _respelt(match[0]), word.text)
    return word._replace(text=text, is_sure=not tags)


def _respelt(word: str) -> str:
    if len(word) < _SHORTEST or occurrences(word):
        return word
    best = max(_misread_from(word), key=occurrences, default=word)
    return best if occurrences(best) >= _FEWEST_OCCURRENCES else word


def _misread_from(word: str) -> Iterator[str]:
    for read, printed in _confusions():
        for place in re.finditer(read, word):
            yield word[: place.start()] + printed + word[place.end() :]


@cache
def _confusions() -> list[tuple[str, str]]:
    groups = [group.split() for language in LANGUAGES for group in facts(language, "ocr")("confused", list)]
    return [(read, printed) for group in groups for read in group for printed in group if read != printed]
