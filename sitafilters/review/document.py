"""A document as a reviewer sees it: paragraphs of sentences, with the entities standing out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from sitafilters.api import Entity, Finding, Line, Name, Part, Pipeline, SitaError, Translation
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.text.damage import Damage, find_damage
from sitafilters.text.normalize import lookup_key
from sitafilters.text.sentences import split_sentences
from sitafilters.translation.system import System

DECODER = "decoder"


class Paragraph(NamedTuple):
    file: str
    number: int
    text: str
    sentences: list[Line]
    damage: list[Damage]
    translation: str | None = None
    findings: Sequence[Finding] = ()


def read_paragraphs(pipeline: Pipeline, file: object, first_number: int, lines: list[str]) -> list[Paragraph]:
    split = list(map(split_sentences, lines))
    found = pipeline.translate_names(chain.from_iterable(split))
    if system := pipeline.annotator.system:
        found = (
            line._replace(names=tuple(sorted([*line.names, *_decoders_names(line, system)])))
            for line in found
        )
    return [
        Paragraph(str(file), number, text, list(islice(found, len(sentences))), find_damage(text))
        for number, (text, sentences) in enumerate(zip(lines, split, strict=True), first_number)
    ]


def with_translation(
    pipeline: Pipeline, paragraphs: Iterable[Paragraph], file: Path, lines: list[str]
) -> Iterator[Paragraph]:
    if len(paragraphs := list(paragraphs)) != len(lines):
        raise SitaError(f"{file}: has {len(lines)} lines, and the source has {len(paragraphs)}")
    results = pipeline.check([each.text for each in paragraphs], lines)
    for paragraph, line, findings in zip(paragraphs, lines, results, strict=True):
        yield paragraph._replace(translation=line, findings=findings)


def _decoders_names(line: Line, system: System) -> Iterator[Name]:
    """The words of persons and places that are left to the decoder, with what its corpus has for them."""
    for start, end, text, tag in line.tokens:
        if tag[2:] in NAME_KINDS and not any(name.start <= start < name.end for name in line.names):
            options = system.translate(lookup_key(text)).options
            if own := tuple(Translation(each, p, DECODER) for each, p in options.items()):
                # Only a bare name can be a row of a glossary.
                parts = (Part(start, end, text, tag[2:], own),) if system.name(lookup_key(text)) else ()
                yield Name(start, end, line.text[start:end], tag[2:], own, parts)


def pieces(sentence: Line) -> Iterator[str | Entity | Name]:
    """The whole sentence in order: its marked names, what remains of its entities, and plain text."""
    spans: list[Entity | Name] = [*sentence.entities, *filter(_is_shown, sentence.names)]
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


def _is_shown(name: Name) -> bool:
    """A number that is only copied needs no reviewing."""
    return name.marked and name.translations[0].text != name.text
