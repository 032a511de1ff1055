"""From a network's spans to the stream's: tidy edges, and dates and designations told from the rest."""

import re
from collections.abc import Iterator

from sitafilters.formats.bio import OUTSIDE, Span
from sitafilters.tagging.rules.dates import TEMPORAL, add_dates, is_date
from sitafilters.tagging.rules.designations import HEAD, SURE
from sitafilters.tagging.rules.retag import replace_spans, span_at
from sitafilters.tagging.rules.word_classes import PLAIN

DESIGNATION = "DESIGNATION"

_CLASSED = re.compile(f"[^{PLAIN}]")
# The parts of a span that are kept. A comma parts people and places, but may be inside any other name.
_KEPT = {
    "PERSON": re.compile("[^,xtu.](?:[^,xtu]*[^,xtu.])?"),
    "LOCATION": re.compile("[^,x.](?:[^,x]*[^,x])?"),
}
_KEPT_OF_OTHERS = re.compile("[^,xr](?:[^x]*[^,xr])?")
_ENDS_IN_POST = re.compile(f"[{HEAD}{SURE}](?:\\([^)]*\\)?)?$")
_POST = re.compile(f"[{HEAD}{SURE}]+")
_SIGNATURE_TOKENS = 4


def refine(tags: list[str], classes: str) -> None:
    """Change the tags in place. Most spans have no classed word, and are never looked at."""
    add_dates(tags, classes)
    done = 0
    for word_class in _CLASSED.finditer(classes):
        position = word_class.start()
        if tags[position] != OUTSIDE and position >= done:
            span = span_at(tags, position)
            done = span.end
            if (tidied := list(_tidied(span, classes))) != [span]:
                replace_spans(tags, [span], tidied)
    if "i" in classes:
        _join_initials(tags, classes)
    _add_missed_posts(tags, classes)


def _tidied(span: Span, classes: str) -> Iterator[Span]:
    for part in _KEPT.get(span.kind, _KEPT_OF_OTHERS).finditer(classes, span.start, span.end):
        start, end = part.span()
        kind = span.kind
        if kind == "OTHER" and _ENDS_IN_POST.search(classes, start, end):
            kind = DESIGNATION
        elif kind == "OTHER" and is_date(Span(start, end, kind), classes):
            kind = TEMPORAL
        yield Span(start, end, kind)


def _join_initials(tags: list[str], classes: str) -> None:
    for position in reversed(range(len(tags) - 1)):
        if classes[position] == "i" and tags[position : position + 2] == [OUTSIDE, "B-PERSON"]:
            tags[position : position + 2] = "B-PERSON", "I-PERSON"


def _add_missed_posts(tags: list[str], classes: str) -> None:
    """Tag words for posts if they nearly always are posts, stand before a name or end a signature."""
    for match in _POST.finditer(classes):
        start, end = match.span()
        if tags[start:end].count(OUTSIDE) < end - start:
            continue
        signs = len(classes) <= _SIGNATURE_TOKENS and not classes[end:].strip(",.")
        if SURE in match[0] or signs or tags[end : end + 1] == ["B-PERSON"]:
            replace_spans(tags, [], [Span(start, end, DESIGNATION)])
