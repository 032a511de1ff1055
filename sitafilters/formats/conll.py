"""Labelled corpora: CoNLL and CoNLL-U, with a token a line and an empty line after each sentence."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, dropwhile, islice
from pathlib import Path
from statistics import median_high
from sys import intern
from typing import NamedTuple

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.formats.tag_schemes import MISSING, TagScheme
from sitafilters.text.escape import DECODER_SYNTAX, escape

_SPAN_TAG = re.compile(r"[BI]-\w[\w.-]*")
_TAB = re.compile(" *\t *")
_BLANKS = re.compile("[ \t]+")
_QUOTED_CELLS = re.compile(r'"[^\t]+"(?:\t"[^\t]+")+')  # as a spreadsheet may save them
_METADATA = re.compile(r"# ?\w[\w .-]* = |# (?:newdoc|newpar)\b")
_HEADER = re.compile(r"(?:id\s+)?(?:token|word|form)s?\s.*(?:tag|label|pos|ner|chunk)s?", re.IGNORECASE)
# CoNLL-U's multiword tokens and empty nodes, which stand beside the words and have no tags of their own.
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")
_CONLLU_WIDTH, _CONLLU_UPOS = 10, 4
_SAMPLE = 20  # sentences that show how a file is laid out

_Rows = dict[int, list[str]]  # the cells of a sentence, by line number


class Labelled(NamedTuple):
    tokens: Sequence[str]
    tags: Sequence[str]
    notes: Sequence[str] = ()  # the column between the token and the tag, or the last of several


@dataclass(frozen=True)
class Reading:
    """How to read a corpus. Columns count from 1, and those left open are chosen by the file's layout."""

    token_column: int | None = None
    tag_column: int | None = None
    input_columns: Sequence[int] = ()  # joined to the token, as `with_inputs` does
    broken_tags: str = "stop"  # or repair, or skip their sentences
    report: Callable[[str], None] = field(default=lambda message: None, repr=False)


def read_conll(path: Path, reading: Reading | None = None) -> list[Labelled]:
    """The sentences of a corpus, with spans in BIO whatever scheme the file has."""
    blocks = _blocks(path)
    sample = list(islice(blocks, _SAMPLE))
    numbered = 2 * sum(map(_is_numbered, sample)) > len(sample)
    reading = _completed(path, reading or Reading(), sample, numbered)
    sentences = []
    counts: Counter[str] = Counter()
    first_lines: dict[str, int] = {}
    for rows in chain(sample, blocks):
        if numbered:
            rows = {number: row for number, row in rows.items() if not _NOT_A_WORD.fullmatch(row[0])}
        if rows:
            sentences.append(_sentence(path, rows, reading))
            counts.update(sentences[-1].tags)
            if len(counts) > len(first_lines):
                for number, tag in zip(rows, sentences[-1].tags, strict=True):
                    first_lines.setdefault(tag, number)
    scheme = TagScheme(counts)
    if scheme.broken:
        line, tag = min((first_lines[tag], tag) for tag in scheme.broken)
        if reading.broken_tags == "stop" or set(counts) == {MISSING}:
            raise InputError(path, line, _what_is_wrong(tag, reading, counts))
        broken = f"{sum(counts[tag] for tag in scheme.broken):,} broken tags, the first on line {line}"
        if reading.broken_tags == "repair" and scheme.has_spans:
            reading.report(f"{path}: repaired {broken}")
        else:
            whole = [sentence for sentence in sentences if scheme.broken.isdisjoint(sentence.tags)]
            skipped = len(sentences) - len(whole)
            reading.report(f"{path}: skipped {skipped:,} of {len(sentences):,} sentences for {broken}")
            sentences = whole
    if not sentences:
        raise SitaError(f"{path}: holds no sentence")
    return [Labelled(tokens, scheme.as_bio(tags), notes) for tokens, tags, notes in sentences]


def write_conll(path: Path, sentences: Iterable[Labelled]) -> None:
    with atomic_file(path) as file:
        for sentence in sentences:
            for row in zip(*filter(None, (sentence.tokens, sentence.notes, sentence.tags)), strict=True):
                file.write("\t".join(row) + "\n")
            file.write("\n")


def types_of(sentences: Iterable[Labelled]) -> set[str]:
    """The types of the spans that the sentences label: none, if their tags are parts of speech."""
    return _span_types(Counter(chain.from_iterable(sentence.tags for sentence in sentences)))


def with_inputs(words: Sequence[str], *columns: Sequence[str]) -> list[str]:
    """Tokens as the stream has them, WORD|POS, for a tagger that reads more than words."""
    return [
        "|".join([escape(word, DECODER_SYNTAX), *map(escape, values)])
        for word, *values in zip(words, *columns, strict=True)
    ]


def _blocks(path: Path) -> Iterator[_Rows]:
    lines: dict[int, str] = {}
    for number, line in enumerate(chain(read_lines(path), [""]), 1):
        if "\r" in line and "\r" in (line := line.rstrip("\r")):
            raise InputError(path, number, "lines end in a bare CR; save the file with LF or CRLF")
        if line[:1] == '"' and _QUOTED_CELLS.fullmatch(line):
            line = line[1:-1].replace('"\t"', "\t").replace('""', '"')
        if line[:1] == "\t" and len(line.split()) == 1:
            continue  # a tag whose token was only white space
        if line.strip() and not line.startswith("-DOCSTART-"):
            if number > 1 or not _HEADER.fullmatch(line):
                lines[number] = line.strip(" \t")
        elif lines:
            if rows := _rows(lines):
                yield rows
            lines = {}


def _rows(lines: dict[int, str]) -> _Rows:
    last = next(reversed(lines.values()))

    def is_comment(line: str) -> bool:
        # `#` can be a token, so a comment has to look unlike the rows.
        return line[0] == "#" and bool(_METADATA.match(line) or ("\t" in last and "\t" not in line))

    rows = dict(dropwhile(lambda row: is_comment(row[1]), lines.items()))
    # Where tabs alone separate the columns of some rows, a space in another is part of its token.
    tabbed = any("\t" in line and " " not in line for line in rows.values())
    return {
        number: (_TAB if tabbed and "\t" in line else _BLANKS).split(line) for number, line in rows.items()
    }


def _is_numbered(rows: _Rows) -> bool:
    words = [row for row in rows.values() if not _NOT_A_WORD.fullmatch(row[0])]
    return (
        bool(words) and len(words[0]) > 2 and [row[0] for row in words[:3]] == ["1", "2", "3"][: len(words)]
    )


def _completed(path: Path, reading: Reading, sample: list[_Rows], numbered: bool) -> Reading:
    """With the columns that the file's layout implies. The last column stays open, as rows may be ragged."""
    rows = [row for block in sample for row in block.values()]
    width = median_high(map(len, rows)) if rows else 0
    token = reading.token_column or (2 if numbered else 1)
    tag = reading.tag_column or (_CONLLU_UPOS if numbered and width == _CONLLU_WIDTH else None)
    if (tag or width) in reading.input_columns:
        raise SitaError(f"{path}: column {tag or width} holds the tags, so it cannot be an input column")
    if not tag:
        columns = [Counter(row[place] for row in rows if place < len(row)) for place in range(width)]
        spans = [place for place, tags in enumerate(columns, 1) if _span_types(tags)]
        if spans and not TagScheme(columns[-1]).has_spans:
            raise SitaError(
                f"{path}: column {spans[-1]} looks more like tags than the last; "
                "say which is meant with --tag-column, and --token-column if need be"
            )
    return replace(reading, token_column=token, tag_column=tag)


def _span_types(counts: Counter[str]) -> set[str]:
    return {tag[2:] for tag in counts if _SPAN_TAG.fullmatch(tag)} if TagScheme(counts).has_spans else set()


def _sentence(path: Path, rows: _Rows, reading: Reading) -> Labelled:
    def column(place: int) -> list[str]:
        try:
            # Interned, a corpus of ten million tokens takes a fifth of the memory.
            return [intern(row[place - 1]) for row in rows.values()]
        except IndexError:
            line = next(number for number, row in rows.items() if len(row) < place)
            raise InputError(path, line, f"there is no column {place}") from None

    token, tag = reading.token_column or 1, reading.tag_column or 0
    tokens = column(token)
    if reading.input_columns:
        tokens = with_inputs(tokens, *map(column, reading.input_columns))
    tags = [intern(row[tag - 1]) if len(row) >= (tag or token + 1) else MISSING for row in rows.values()]
    has_notes = not tag and min(map(len, rows.values())) > token + 1
    return Labelled(tokens, tags, column(-1) if has_notes else ())


def _what_is_wrong(tag: str, reading: Reading, counts: Counter[str]) -> str:
    if tag != MISSING:
        problem = f"the tag {tag[:40]!r} is not O, B-TYPE or I-TYPE"
    elif reading.tag_column:
        problem = f"there is no tag in column {reading.tag_column}"
    else:
        problem = "expected a token and its tag, with a tab or space between"
    return problem if len(counts) == 1 else f"{problem}; see --broken-tags"
