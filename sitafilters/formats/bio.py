"""BIO tags and the spans they stand for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

OUTSIDE = "O"
ENTITY_TYPES = ("PERSON", "DESIGNATION", "ORGANIZATION", "LOCATION", "TEMPORAL", "OTHER")


class Span(NamedTuple):
    start: int
    end: int  # one past the last token
    kind: str


def spans_of(tags: Sequence[str]) -> list[Span]:
    """The tagged spans. An I- tag that continues nothing begins a span, as in conlleval."""
    spans: list[Span] = []
    start, continuation = 0, OUTSIDE
    for position, tag in enumerate([*tags, OUTSIDE]):
        if tag != continuation:
            if continuation != OUTSIDE:
                spans.append(Span(start, position, continuation[2:]))
            start, continuation = position, tag if tag == OUTSIDE else "I-" + tag[2:]
    return spans


def covered(spans: Iterable[tuple[int, int, *tuple[object, ...]]]) -> set[int]:
    """The positions in any spans that begin with their start and end."""
    return {position for span in spans for position in range(span[0], span[1])}


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    tags = [OUTSIDE] * length
    for start, end, kind in spans:
        tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return tags


def valid_tags(tags: Sequence[str]) -> list[str]:
    """The same spans, each beginning with a B- tag."""
    return tags_of(spans_of(tags), len(tags))
