"""OCR's usual confusions, mended by the word counts. Names and figures are only pointed out."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, islice, permutations

from sitafilters.documents.facts import facts
from sitafilters.documents.page import Word
from sitafilters.documents.words import occurrences
from sitafilters.formats.bio import OUTSIDE
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.normalize import WORD
from sitafilters.text.scripts import CONSONANTS, LANGUAGES, SIGNS
from sitafilters.text.tokenize import tokenize

_SHORTEST = (3, 7)  # characters of a word in which one misreading is mended, and two
_LONGEST = 25
# Of a word that replaces an unknown one, and of one that replaces what both readings agreed on.
_FEWEST_OCCURRENCES, _FEWEST_AGAINST_BOTH = 10, 30
_NAMES = {"PERSON", "LOCATION"}


def mended(paragraphs: list[list[Word]]) -> list[list[Word]]:
    """In the result, only a word of an entity or a figure is still unsure."""
    tagger = EntityTagger()
    respelt = [list(map(_respelt, words)) for words in paragraphs]
    # A word is left if it is a name as it stands, or would be one if it were mended.
    versions = paragraphs, respelt, _entity_types(tagger, paragraphs), _entity_types(tagger, respelt)
    return [list(map(_chosen, *own)) for own in zip(*versions, strict=True)]


def _chosen(read: Word, respelt: Word, types: set[str], types_if_respelt: set[str]) -> Word:
    types = types | types_if_respelt
    is_sure = read.is_sure and respelt == read
    if types & _NAMES or re.search(r"\d", read.text):
        return read._replace(is_sure=is_sure)
    return respelt._replace(is_sure=is_sure or not types)


def _entity_types(tagger: EntityTagger, paragraphs: list[list[Word]]) -> list[list[set[str]]]:
    tokens = [[tokenize(word.text) for word in words] for words in paragraphs]
    tagged = map(iter, tagger.tag([list(chain.from_iterable(line)) for line in tokens]))
    return [
        [{tag[2:] for tag in islice(tags, len(own)) if tag != OUTSIDE} for own in line]
        for line, tags in zip(tokens, tagged, strict=True)
    ]


def _respelt(word: Word) -> Word:
    if not word.by_ocr:
        return word
    return word._replace(text=WORD.sub(lambda letters: _printed(letters[0], word.is_sure), word.text))


@lru_cache(50_000)
def _printed(word: str, is_sure: bool) -> str:
    """The commonest word that the fewest misreadings would turn into this one."""
    if occurrences(word) or len(word) > _LONGEST:
        return word
    candidates = {word}
    for shortest in _SHORTEST[: 1 if is_sure else None]:
        if len(word) >= shortest:
            candidates = {printed for read in candidates for printed in _misread_from(read)}
            best = max(sorted(candidates), key=occurrences, default=word)
            if occurrences(best) >= (_FEWEST_AGAINST_BOTH if is_sure else _FEWEST_OCCURRENCES):
                return best
    return word


def _misread_from(word: str) -> Iterator[str]:
    for read, printed in _confusions():
        for place in read.finditer(word):
            yield word[: place.start()] + printed + word[place.end() :]


@cache
def _confusions() -> list[tuple[re.Pattern[str], str]]:
    pairs: list[tuple[str, str]] = []
    for language in LANGUAGES:
        own = facts(language, "ocr")
        pairs += (pair for group in own("confused", list) for pair in permutations(group.split(), 2))
        # A vowel sign may follow a conjunct's second half, but no other sign.
        pairs += (
            (f"(?<=[{CONSONANTS}])" + f"(?![{SIGNS}])" * (len(sign) == 1), sign)
            for sign in own("dropped", list)
        )
    return [(re.compile(read), printed) for read, printed in pairs]
