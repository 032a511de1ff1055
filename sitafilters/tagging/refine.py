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
_SURE_POST = re.compile(f"{SURE}+")


def refine(spans: list[Span], clues: str) -> list[Span]:
    refined: list[Span] = []
    for span in spans:
        if clues[max(span.start - 1, 0) : span.end].strip(PLAIN):
            refined += _tidied(span, clues, refined[-1].end if refined else 0)
        else:
            refined.append(span)
    refined = with_dates(refined, clues)
    for match in _SURE_POST.finditer(clues):
        if not any(span.start < match.end() and span.end > match.start() for span in refined):
            refined.append(Span(*match.span(), DESIGNATION))
    return refined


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
