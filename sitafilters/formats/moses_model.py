"""Reading a trained Moses system: its moses.ini, its phrase tables and its aligned corpus."""

import re
from collections.abc import Iterator
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import read_lines, read_parallel

_TEXT_TABLE = "PhraseDictionaryMemory"
_TABLE_FEATURE = re.compile("PhraseDictionary|ProbingPT|Mmsapt")
_OLD_TEXT_TABLE = "0"
_UNCOUNTED = 5.0  # a table without counts is taken on trust
_OTHER_FACTORS = re.compile(r"\|\S*")
_LINK = re.compile(r"(\d{1,9})-(\d{1,9})")


class Phrase(NamedTuple):
    source: str
    target: str
    probability: float  # of the target given the source
    occurrences: float  # of the source
    tight: bool  # the target's first and last words are aligned


class AlignedSentence(NamedTuple):
    source: list[str]
    target: list[str]
    links: list[tuple[int, int]]


def phrase_tables(ini: Path) -> list[Path]:
    """The text phrase tables that a moses.ini names."""
    tables = []
    section = ""
    for number, line in enumerate(read_lines(ini), 1):
        fields = line.partition("#")[0].split()
        if not fields:
            continue
        if fields[0].startswith("["):
            section = fields[0]
            continue
        if section == "[feature]" and _TABLE_FEATURE.match(fields[0]):
            is_text = fields[0] == _TEXT_TABLE
            name = next((field.removeprefix("path=") for field in fields if field.startswith("path=")), "")
        elif section == "[ttable-file]":
            is_text, name = fields[0] == _OLD_TEXT_TABLE, fields[-1]
        else:
            continue
        if not is_text:
            raise InputError(
                ini, number, "the phrase table is binarised; name its text form with --phrase-table"
            )
        # Moses adds .gz by itself, and reads a relative path from wherever it is started.
        places = [folder / (name + suffix) for folder in (ini.parent, Path()) for suffix in ("", ".gz")]
        if not (found := next(filter(Path.is_file, places), None)):
            raise InputError(
                ini, number, f"cannot find the phrase table {name!r}; name it with --phrase-table"
            )
        tables.append(found)
    if not tables:
        raise SitaError(f"{ini}: names no phrase table; is it a moses.ini?")
    return tables


def read_phrases(table: Path, longest: int) -> Iterator[Phrase]:
    """The table's entries with up to `longest` source words, reduced to their first factor."""
    for number, line in enumerate(read_lines(table), 1):
        source, bars, rest = line.partition("|||")
        if line.strip() and not bars:
            raise InputError(table, number, "expected SOURCE ||| TARGET ||| SCORES")
        if not bars or source.strip().count(" ") >= longest:
            continue
        target, scores, links, counts = (field.split() for field in [*rest.split("|||"), "", "", ""][:4])
        try:
            # The third of the usual scores is the direct probability. The second count is the source's.
            probability = float(scores[2 if len(scores) > 2 else 0])
            occurrences = float(counts[1]) if len(counts) > 1 else _UNCOUNTED
            if not isfinite(probability + occurrences):
                raise ValueError
        except (ValueError, IndexError):
            raise InputError(table, number, "expected numbers after the second |||") from None
        aligned = {link.partition("-")[2] for link in links}
        tight = not links or aligned >= {"0", str(len(target) - 1)}
        sides = (_OTHER_FACTORS.sub("", side) for side in (source.strip(), " ".join(target)))
        yield Phrase(next(sides), next(sides), probability, occurrences, tight)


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
