"""Reading and changing a few spans of a valid BIO sequence, without going over the rest."""

from collections.abc import Iterable

from sitafilters.formats.bio import OUTSIDE, Span, tags_of


def span_at(tags: list[str], position: int) -> Span:
    start, end = position, position + 1
    while tags[start][0] == "I":
        start -= 1
    while end < len(tags) and tags[end][0] == "I":
        end += 1
    return Span(start, end, tags[start][2:])


def spans_over(tags: list[str], start: int, end: int) -> list[Span]:
    """The whole spans that have a token from `start` up to `end`."""
    return [
        span_at(tags, position)
        for position in range(start, end)
        if tags[position][0] == "B" or (position == start and tags[position] != OUTSIDE)
    ]


def replace_spans(tags: list[str], old: Iterable[Span], new: Iterable[Span]) -> None:
    for start, end, _ in old:
        tags[start:end] = [OUTSIDE] * (end - start)
    for start, end, kind in new:
        tags[start:end] = tags_of([Span(0, end - start, kind)], end - start)
