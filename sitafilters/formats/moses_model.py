"""Reading a trained Moses system: its phrase tables and its aligned corpus."""

import re
from collections.abc import Iterator
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import InputError
from sitafilters.formats.files import read_lines, read_parallel

_UNCOUNTED = 5.0  # a table without counts is taken on trust
_OTHER_FACTORS = re.compile(r"\|\S*")
_RULE_LABEL = " [X]"  # ends each side of a hierarchical rule
_LINK = re.compile(r"(\d{1,9})-(\d{1,9})")


class Phrase(NamedTuple):
    source: str
    target: str
    probability: float  # of the target given the source
    occurrences: float  # of the source
    tight: bool  # the target's first and last words are aligned


class Entry(NamedTuple):
    """A line of a phrase table, and its two sides reduced to their first factor."""

    source: str
    target: str
    line: str
    table: Path
    number: int

    def scored(self) -> Phrase:
        scores, links, counts = (field.split() for field in [*self.line.split("|||"), "", ""][2:5])
        try:
            # The inverse scores come first, with or without lexical ones. The second count is the source's.
            probability = float(scores[2 if len(scores) > 3 else min(len(scores) - 1, 1)])
            occurrences = float(counts[1]) if len(counts) > 1 else _UNCOUNTED
            if not isfinite(probability + occurrences):
                raise ValueError
        except (ValueError, IndexError):
            raise InputError(self.table, self.number, "expected numbers after the second |||") from None
        aligned = {link.partition("-")[2] for link in links}
        tight = not links or aligned >= {"0", str(self.target.count(" "))}
        return Phrase(self.source, self.target, probability, occurrences, tight)


class AlignedSentence(NamedTuple):
    source: list[str]
    target: list[str]
    links: list[tuple[int, int]]


def read_entries(table: Path) -> Iterator[Entry]:
    for number, line in enumerate(read_lines(table), 1):
        fields = line.split("|||", 2)
        if len(fields) == 3:
            yield Entry(first_factors(fields[0]), first_factors(fields[1]), line, table, number)
        elif line.strip():
            raise InputError(table, number, "expected SOURCE ||| TARGET ||| SCORES")


def first_factors(phrase: str) -> str:
    return (_OTHER_FACTORS.sub("", phrase) if "|" in phrase else phrase).strip().removesuffix(_RULE_LABEL)


def parse_links(line: str, path: Path, number: int) -> list[tuple[int, int]]:
    """A line of `source-target` positions, as aligners write them."""
    links = [(int(link[1]), int(link[2])) for link in map(_LINK.fullmatch, line.split()) if link]
    if len(links) != len(line.split()):
        raise InputError(path, number, "expected links such as 0-0 1-2")
    return links


def read_aligned(source: Path, target: Path, alignment: Path) -> Iterator[AlignedSentence]:
    for number, lines in enumerate(read_parallel(source, target, alignment), 1):
        source_words, target_words = (_OTHER_FACTORS.sub("", line).split() for line in lines[:2])
        links = parse_links(lines[2], alignment, number)
        if any(i >= len(source_words) or j >= len(target_words) for i, j in links):
            raise InputError(
                alignment, number, "expected SOURCE-TARGET positions that lie within the sentences"
            )
        yield AlignedSentence(source_words, target_words, links)
