"""The grammar of dates and times, over the letters of `classes`."""

import re

from sitafilters.formats.bio import Span
from sitafilters.tagging.rules.retag import replace_spans, spans_over

TEMPORAL = "TEMPORAL"

_YEAR = "Yo?y?"
_DAY = "(?:No?|O)d?"
_MONTH = "(?:Mm?|Lm)"

# What is a date or time wherever it stands.
_CERTAIN = re.compile(
    "(?=[YMLNOFCKWae])(?:"
    f"{_YEAR}{_MONTH}(?:{_DAY})?|{_MONTH}{_DAY}(?:Y(?![oy]?M))?|{_DAY}{_MONTH}Y?|MY(?![oy]?M)|Mm|Yo?y"
    "|(?<!q)F|(?:No|O)d|W|e\\(N\\)"
    "|a[CK]h?|aNh|Ch?|Kh"
    ")"
)
_VALUES = re.compile(r"e.*|[YMLNOFCKW](?:.*[YMLNOFCKW])?")
_DAY_OR_TIME = re.compile("[FNOCK]")
_DATE_WORDS = re.compile("[YMLNOFCKWymdhoaer,.()]+")
# What makes a date of a span of date words, once the network has found it.
_LIKELY = re.compile("[MFWC]|(?<!q)Y(?!q)|Lm|(?:No|O)d|a.*[NK]|Kh")


def add_dates(tags: list[str], classes: str) -> None:
    """Tag each certain date that is not part of a longer name.

    The network decides whether words such as "day" and "year" belong to the date, as its corpus did.
    """
    for match in _CERTAIN.finditer(classes):
        start, end = match.span()
        touched = spans_over(tags, start, end)
        longer = [span for span in touched if not _is_date_words(span, classes)]
        # A year alone may begin the name of an Act or an event, but a day or time only stands beside one.
        if longer and not (_DAY_OR_TIME.search(match[0]) and all(span.kind == "OTHER" for span in longer)):
            continue
        if touched and not longer and (values := _VALUES.search(classes, start, end)):
            start, end = min(values.start(), touched[0].start), max(values.end(), touched[-1].end)
        rests = [rest for span in longer for rest in (span._replace(end=start), span._replace(start=end))]
        kept = [rest for rest in rests if rest.start < rest.end]
        replace_spans(tags, touched, [*kept, Span(start, end, TEMPORAL)])


def _is_date_words(span: Span, classes: str) -> bool:
    return span.kind in ("OTHER", TEMPORAL) and bool(_DATE_WORDS.fullmatch(classes, span.start, span.end))


def is_date(span: Span, classes: str) -> bool:
    """Whether a span that the network found is a date, allowing for a word or two like "end" or "last"."""
    inside = classes[span.start : span.end]
    others = len(_DATE_WORDS.sub("", inside))
    if others and (others > 1 or "q" in inside or not re.search("M|F|W|Yo?y[^_]*$", inside)):
        return False
    match = _LIKELY.search(classes, span.start, span.end + 1)
    return match is not None and match.start() < span.end
