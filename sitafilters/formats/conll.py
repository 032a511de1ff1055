"""Labelled corpora: a token a line with its tag in the last column, and an empty line after each sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from sys import intern
from typing import NamedTuple

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.bio import OUTSIDE
from sitafilters.formats.files import atomic_file, read_lines

_SPAN_TAG = re.compile(r"[BI]-[\w.-]+")
_SEPARATOR = re.compile("[ \t]+")


class Labelled(NamedTuple):
    tokens: Sequence[str]
    tags: Sequence[str]
    notes: Sequence[str] = ()  # the column before the tag, in files that have more than two


def read_conll(path: Path) -> list[Labelled]:
    """The sentences of a file whose columns are separated by tabs or spaces."""
    sentences = []
    first_lines: dict[str, int] = {}
    rows: list[list[str]] = []
    for number, line in enumerate(chain(read_lines(path), [""]), 1):
        if line[:1] == "\t" and len(line.split()) == 1:
            continue  # a tag whose token was only white space
        line = line.strip(" \t")
        if line and not line.startswith("-DOCSTART-"):
            row = _SEPARATOR.split(line) if " " in line else line.split("\t")
            if len(row) < 2:
                raise InputError(path, number, "expected a token and its tag, with a tab or space between")
            first_lines.setdefault(row[-1], number)
            rows.append(row)
        elif rows:
            sentences.append(_sentence(rows))
            rows = []
    if not sentences:
        raise SitaError(f"{path}: holds no sentence")
    _check_tags(path, first_lines)
    return sentences


def write_conll(path: Path, sentences: Iterable[Labelled]) -> None:
    with atomic_file(path) as file:
        for sentence in sentences:
            file.writelines(_lines(sentence))


def types_of(sentences: Iterable[Labelled]) -> set[str]:
    """The types of the spans that the sentences label."""
    tags = set(chain.from_iterable(sentence.tags for sentence in sentences))
    return {tag[2:] for tag in tags if _SPAN_TAG.fullmatch(tag)}


def _sentence(rows: list[list[str]]) -> Labelled:
    # Interned, a corpus of ten million tokens takes a fifth of the memory.
    columns = list(zip(*rows, strict=False))
    return Labelled(
        list(map(intern, columns[0])),
        [intern(row[-1]) for row in rows],
        [intern(row[-2]) for row in rows] if len(columns) > 2 else (),
    )


def _lines(sentence: Labelled) -> Iterator[str]:
    for row in zip(*filter(None, (sentence.tokens, sentence.notes, sentence.tags)), strict=True):
        yield "\t".join(row) + "\n"
    yield "\n"


def _check_tags(path: Path, first_lines: dict[str, int]) -> None:
    if any(map(_SPAN_TAG.fullmatch, first_lines)):
        for tag, number in first_lines.items():
            if tag != OUTSIDE and not _SPAN_TAG.fullmatch(tag):
                raise InputError(path, number, f"the tag {tag[:40]!r} is not O, B-TYPE or I-TYPE")
