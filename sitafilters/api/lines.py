"""What the pipeline finds in a line. All text is plain, and `start` and `end` index the raw line."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from sitafilters.formats.bio import ENTITY_TYPES, spans_of
from sitafilters.formats.moses_xml import EVERYDAY, GLOSSARY, STAND_INS
from sitafilters.formats.stream import Sentence
from sitafilters.text.detokenize import detokenize
from sitafilters.text.escape import unescape
from sitafilters.text.offsets import Offsets
from sitafilters.text.scripts import Language


class Token(NamedTuple):
    start: int
    end: int
    text: str  # normalised
    tag: str


class Entity(NamedTuple):
    start: int
    end: int
    text: str
    type: str


class Translation(NamedTuple):
    text: str
    probability: float
    origin: str


class Part(NamedTuple):
    """One word or listed phrase of a name, and its translations, without endings: a row for a glossary."""

    start: int
    end: int
    root: str
    type: str
    translations: tuple[Translation, ...]

    @property
    def origin(self) -> str:
        return self.translations[0].origin


class Name(NamedTuple):
    """Words that have translations, best first. Those carry the words' case."""

    start: int
    end: int
    text: str
    type: str  # an entity type, or WORD
    translations: tuple[Translation, ...]
    parts: tuple[Part, ...]

    @property
    def origin(self) -> str:
        return self.translations[0].origin

    @property
    def marked(self) -> bool:
        """Whether the translation is forced on the decoder. Everyday words are left to it."""
        return self.origin != EVERYDAY


class Line(NamedTuple):
    text: str
    language: Language | None
    tokens: tuple[Token, ...]
    entities: tuple[Entity, ...]
    names: tuple[Name, ...] = ()


def tagged_line(text: str, language: Language | None, offsets: Sequence[Offsets], sentence: Sentence) -> Line:
    tokens = (
        Token(start, end, unescape(token), tag)
        for (start, end), token, tag in zip(offsets, sentence.tokens, sentence.tags, strict=True)
    )
    entities = (
        Entity(start, end, text[start:end], kind)
        for first, last, kind in spans_of(sentence.tags)
        for start, end in [(offsets[first][0], offsets[last - 1][1])]
    )
    return Line(text, language, tuple(tokens), tuple(entities))


def cells_of(line: Line, sentence: Sentence) -> list[tuple[Line, Sentence]]:
    """For each stretch between tabs, the line with those tokens alone, and their sentence."""
    if "\t" not in line.text:
        return [(line, sentence)]
    tokens = line.tokens
    cuts = [i for i in range(1, len(tokens)) if "\t" in line.text[tokens[i - 1].end : tokens[i].start]]
    return [
        (
            line._replace(tokens=tokens[start:end]),
            Sentence(sentence.tokens[start:end], sentence.tags[start:end]),
        )
        for start, end in pairwise([0, *cuts, len(tokens)])
    ]


def names_in(line: Line, sentence: Sentence) -> list[Name]:
    """The candidates that the line's sentence has been given."""

    def place(first: int, last: int) -> Offsets:
        return line.tokens[first].start, line.tokens[last - 1].end

    names = []
    for first, last, candidates, parts in sentence.segments or ():
        if not (translations := _plain(each for each in candidates if each.origin not in STAND_INS)):
            continue
        own = tuple(
            Part(
                *place(first + part.start, first + part.end),
                detokenize(part.root.split(" ")),
                part.kind,
                _plain((part.origin, p, text) for text, p in part.options),
            )
            for part in parts
        )
        kind = sentence.kind_of(first, last) or "WORD"
        if own and own[0].type in ENTITY_TYPES and (kind == "WORD" or own[0].origin == GLOSSARY):
            kind = own[0].type
        start, end = place(first, last)
        names.append(Name(start, end, line.text[start:end], kind, translations, own))
    return names


def _plain(translations: Iterable[tuple[str, float, str]]) -> tuple[Translation, ...]:
    return tuple(
        Translation(detokenize(text.split(" ")), round(p, 4), origin) for origin, p, text in translations
    )
