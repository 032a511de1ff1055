"""The persons, places, organisations and posts that stand on both sides of sentence pairs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sitafilters.aligning.terms import stems_of
from sitafilters.aligning.translations import Translations, adapted
from sitafilters.checking.facts import numbers_in
from sitafilters.formats.bio import spans_of
from sitafilters.formats.sentence_pairs import SentencePair
from sitafilters.formats.stream import Sentence
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.damage import find_damage
from sitafilters.text.detokenize import detokenize
from sitafilters.text.normalize import WORD, lookup_key
from sitafilters.text.scripts import LANGUAGES, is_word
from sitafilters.text.tokenize import tokenize
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings
from sitafilters.translation.words import Words
from sitafilters.transliteration.likeness import is_alike, sound_of

KINDS = {"PERSON": "person", "LOCATION": "place", "ORGANIZATION": "organisation", "DESIGNATION": "post"}

_BATCH = 500  # pairs
_LIKELY = 0.15  # the probability at which two stems translate each other
_SHORTEST = 4  # characters. Anything shorter is a scrap of OCR more often than a name.


class Sighting(NamedTuple):
    si: str  # Both are without their case endings.
    ta: str
    kind: str
    example: SentencePair


class _Name(NamedTuple):
    text: str
    kind: str
    following: str  # the next token


def sightings(pairs: Sequence[SentencePair]) -> Iterator[Sighting]:
    """Both taggers must find a name, and each of its words must have a counterpart in the other's."""
    table = adapted((pair.si, pair.ta) for pair in pairs)
    tagger, annotator = EntityTagger(), Annotator(Settings())
    words = [annotator.translator(language).words for language in LANGUAGES]
    for first in range(0, len(pairs), _BATCH):
        batch = pairs[first : first + _BATCH]
        tokens = [tokenize(side) for pair in batch for side in (pair.si, pair.ta)]
        sentences = map(Sentence, tokens, tagger.tag(tokens))
        for pair in batch:
            sinhala, tamil = (
                list({name.text: name for name in _names(next(sentences), own)}.values()) for own in words
            )
            for name in sinhala:
                counterparts = [each for each in tamil if _translates(name, each, table)]
                if len(counterparts) == 1:
                    yield Sighting(name.text, counterparts[0].text, KINDS[name.kind], pair)


def _names(sentence: Sentence, words: Words) -> Iterator[_Name]:
    tokens = sentence.tokens
    for start, end, kind in spans_of(sentence.tags):
        own = [i for i in range(start, end) if kind != "PERSON" or not words.title_place(tokens, i)]
        if kind in KINDS and own and WORD.match(tokens[own[0]]):
            root, _ = words.factors(sentence, own[-1])
            text = detokenize([*tokens[own[0] : own[-1]], root])
            is_whole = is_word(root, words.grammar.language) and text.count("(") == text.count(")")
            if is_whole and len(text) >= _SHORTEST and not find_damage(text) and not numbers_in(text):
                yield _Name(text, kind, "".join(tokens[end : end + 1]))


def _translates(si: _Name, ta: _Name, table: Translations) -> bool:
    if si.kind != ta.kind or _is_cut_short(si, ta, table) or _is_cut_short(ta, si, table):
        return False
    own, theirs = (WORD.findall(lookup_key(name.text)) for name in (si, ta))
    links = [
        (i, j)
        for i, one in enumerate(own)
        for j, another in enumerate(theirs)
        if is_alike(sound_of(one), sound_of(another)) or (si.kind != "PERSON" and _means(one, another, table))
    ]
    return len({i for i, _ in links}) == len(own) and len({j for _, j in links}) == len(theirs)


def _is_cut_short(name: _Name, counterpart: _Name, table: Translations) -> bool:
    """Whether the tagger stopped before a word that the other side's name has."""
    return _means(name.following, counterpart.text.split()[-1], table)


def _means(word: str, other: str, table: Translations) -> bool:
    return any(
        max(table.get(one, {}).get(another, 0), table.get(another, {}).get(one, 0)) >= _LIKELY
        for one in stems_of(word)
        for another in stems_of(other)
    )
