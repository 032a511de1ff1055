"""A document as a reviewer sees it: paragraphs of sentences, with the entities standing out."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

from sitafilters.api import Entity, Line, Name, Pipeline
from sitafilters.text.damage import Damage, find_damage
from sitafilters.text.sentences import split_sentences


class Paragraph(NamedTuple):
    file: str
    number: int
    text: str
    sentences: list[Line]
    damage: list[Damage]


def read_paragraphs(pipeline: Pipeline, file: object, first_number: int, lines: list[str]) -> list[Paragraph]:
    split = list(map(split_sentences, lines))
    found = pipeline.translate_names(chain.from_iterable(split))
    return [
        Paragraph(str(file), number, text, list(islice(found, len(sentences))), find_damage(text))
        for number, (text, sentences) in enumerate(zip(lines, split, strict=True), first_number)
    ]


def pieces(sentence: Line) -> Iterator[str | Entity | Name]:
    """The whole sentence in order: its marked names, what remains of its entities, and plain text."""
    spans: list[Entity | Name] = [*sentence.entities, *(name for name in sentence.names if name.marked)]
    owners: dict[int, Entity | Name] = {}
    for span in spans:
        owners.update(dict.fromkeys(range(span.start, span.end), span))
    done = 0
    for owner, group in groupby(sentence.tokens, key=lambda token: owners.get(token.start)):
        if owner is None:
            continue
        tokens = list(group)
        start, end = tokens[0].start, tokens[-1].end
        yield sentence.text[done:start]
        yield owner if isinstance(owner, Name) else Entity(start, end, sentence.text[start:end], owner.type)
        done = end
    yield sentence.text[done:]
