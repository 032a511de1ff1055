"""The stream between the filters: Moses factored text, then a tab before each candidate translation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from sitafilters.errors import SitaError

NOTHING = "-"  # no ending, or no candidate

FACTOR = r"[^ \t\r\n|<>\[\]]++"
_TAG = r"(?:O|[BI]-[\w.-]++)"
_TAGGED = regex.compile(rf" *+(?:{FACTOR}\|{_TAG}(?: ++|\Z))*+")
_ANALYSED = regex.compile(rf" *+(?:{FACTOR}\|{_TAG}\|{FACTOR}\|{FACTOR}(?: ++|\Z))*+")
_CANDIDATE = regex.compile(rf"(\d{{1,9}})-(\d{{1,9}})\|([\w-]+)\|(1|0\.\d+)\|({FACTOR}(?: {FACTOR})*)")
_HAS_TAG = regex.compile(rf"\S\|{_TAG}(?:[ |\t]|\Z)")


Options = tuple[tuple[str, float], ...]


class Candidate(NamedTuple):
    origin: str
    probability: float
    text: str


class Part(NamedTuple):
    """One word or listed phrase of a name, and the translations of its root, best first."""

    start: int
    end: int
    origin: str
    kind: str
    root: str
    options: Options
    ending: str = ""


class Segment(NamedTuple):
    """The translations of the tokens from `start` up to `end`, best first."""

    start: int
    end: int
    candidates: tuple[Candidate, ...]
    parts: tuple[Part, ...] = ()  # counted from `start`. The stream does not carry them.


@dataclass(slots=True)
class Sentence:
    """One line. What no filter has added yet is None."""

    tokens: list[str]
    tags: list[str]
    roots: list[str] | None = None
    endings: list[str] | None = None
    segments: list[Segment] | None = None

    def kind_of(self, start: int, end: int) -> str:
        """The type of the first entity among these tokens, if there is any."""
        return self.tags[start][2:] or next((tag[2:] for tag in self.tags[start:end] if tag[2:]), "")


def format_tagged(tokens: Sequence[str], *factors: Sequence[str]) -> str:
    # One join for the line takes half the time of one for each token.
    width = 2 * (1 + len(factors))
    parts = [*"|" * (width - 1), " "] * len(tokens)
    for column, values in enumerate((tokens, *factors)):
        parts[2 * column :: width] = values
    return "".join(parts)[:-1]


def format_probability(probability: float) -> str:
    return f"{probability:.4f}".rstrip("0").rstrip(".") if probability > 0.0001 else "0.0001"


def format_sentence(sentence: Sentence) -> str:
    line = format_tagged(sentence.tokens, *filter(None, (sentence.tags, sentence.roots, sentence.endings)))
    if sentence.segments is None or not line:
        return line
    fields = [
        f"{start}-{end - 1}|{origin}|{format_probability(probability)}|{text}"
        for start, end, candidates, _ in sentence.segments
        for origin, probability, text in candidates
    ]
    return "\t".join([line, *(fields or [NOTHING])])


def parse_sentence(line: str) -> Sentence:
    words, *fields = line.rstrip("\t ").split("\t")
    factors = list(filter(None, words.replace("|", " ").split(" ")))
    if _TAGGED.fullmatch(words):
        sentence = Sentence(factors[0::2], factors[1::2])
    elif _ANALYSED.fullmatch(words):
        sentence = Sentence(factors[0::4], factors[1::4], factors[2::4], factors[3::4])
    else:
        raise SitaError(_what_is_wrong(words))
    if fields:
        if not words.strip():
            raise SitaError(_what_is_wrong(line))
        sentence.segments = [] if fields == [NOTHING] else _parse_segments(fields, len(sentence.tokens))
    return sentence


def _parse_segments(fields: list[str], length: int) -> list[Segment]:
    spans: dict[tuple[int, int], list[Candidate]] = {}
    previous = (0, 0)
    for field in fields:
        if not (match := _CANDIDATE.fullmatch(field)):
            raise SitaError(
                f"malformed candidate {field[:60]!r}: expected FIRST-LAST|ORIGIN|PROBABILITY|TEXT"
            )
        start, end = int(match[1]), int(match[2]) + 1
        if not start < end <= length or (start < previous[1] and (start, end) != previous):
            raise SitaError(f"the span of {field[:60]!r} is outside the line, out of order or overlapping")
        previous = (start, end)
        spans.setdefault(previous, []).append(Candidate(match[3], float(match[4]), match[5]))
    return [Segment(*span, tuple(candidates)) for span, candidates in spans.items()]


def _what_is_wrong(words: str) -> str:
    if not _HAS_TAG.search(words):
        return "this is not tagged text; run sita-tag-ner first"
    for token in words.split(" "):
        if not (_TAGGED.fullmatch(token) or _ANALYSED.fullmatch(token)):
            return f"malformed token {token[:60]!r}: expected an escaped WORD|TAG or WORD|TAG|ROOT|ENDING"
    return "the tokens differ in their number of factors"
