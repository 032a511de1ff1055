"""From a network's spans to the stream's: tidy edges, and dates and designations told from the rest."""

import re
from collections.abc import Iterator

from sitafilters.formats.bio import Span
from sitafilters.tagging.clues import PLAIN
from sitafilters.tagging.dates import TEMPORAL, is_date, with_dates
from sitafilters.tagging.designations import HEAD, SURE

DESIGNATION = "DESIGNATION"

# The parts of a span that are kept. A comma parts people and places, but may be inside any other name.
_KEPT = {
    "PERSON": re.compile("[^,xtu.](?:[^,xtu]*[^,xtu.])?"),
    "LOCATION": re.compile("[^,x.](?:[^,x]*[^,x])?"),
}
_KEPT_OF_OTHERS = re.compile("[^,xr](?:[^x]*[^,xr])?")
_ENDS_IN_POST = re.compile(f"[{HEAD}{SURE}](?:\\([^)]*\\)?)?$")
_POST = re.compile(f"[{HEAD}{SURE}]+")
_SIGNATURE_TOKENS = 4


def refine(spans: list[Span], clues: str) -> list[Span]:
    refined: list[Span] = []
    for span in with_dates(spans, clues):
        if clues[max(span.start - 1, 0) : span.end].strip(PLAIN):
            refined += _tidied(span, clues, refined[-1].end if refined else 0)
        else:
            refined.append(span)
    return refined + list(_missed_posts(refined, clues))


def _missed_posts(spans: list[Span], clues: str) -> Iterator[Span]:
    """Untagged words for posts, if they nearly always are posts, stand before a name or end a signature."""
    for match in _POST.finditer(clues):
        start, end = match.span()
        if any(span.start < end and span.end > start for span in spans):
            continue
        signs = len(clues) <= _SIGNATURE_TOKENS and not clues[end:].strip(",.")
        if SURE in match[0] or signs or any(span.start == end and span.kind == "PERSON" for span in spans):
            yield Span(start, end, DESIGNATION)


def _tidied(span: Span, clues: str, earliest: int) -> Iterator[Span]:
    for part in _KEPT.get(span.kind, _KEPT_OF_OTHERS).finditer(clues, span.start, span.end):
        start, end = part.span()
        kind = span.kind
        if kind == "PERSON":
            while start > earliest and clues[start - 1] == "i":
                start -= 1
        elif kind == "OTHER" and _ENDS_IN_POST.search(clues, start, end):
            kind = DESIGNATION
        elif kind == "OTHER" and is_date(Span(start, end, kind), clues):
            kind = TEMPORAL
        yield Span(start, end, kind)
