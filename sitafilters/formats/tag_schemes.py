"""The ways in which corpora mark spans (IO, BIO, BIOES and BILOU), and their mistakes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sitafilters.formats.bio import OUTSIDE

MISSING = ""

_PREFIXED = re.compile(r"[BIESLU]-\w[\w.-]*")
_TYPE = re.compile(r"\w[\w.-]*")
_MISTYPED = re.compile(r"(?:([BIESLU]?)[-_])?(\w[\w.-]*)", re.IGNORECASE)
# Some sets of parts of speech have a tag O, or one that starts with I-, but on few of their tokens.
_LEAST_SPAN_SHARE = 0.15
# A type that only broken tags name is a slip of the keyboard, unless they name it this often.
_LEAST_TYPE_COUNT = 10


class TagScheme:
    """What a corpus's counts of its tags say of it: whether they mark spans, and which are broken."""

    def __init__(self, counts: Counter[str]) -> None:
        prefixed = set(filter(_PREFIXED.fullmatch, counts))
        self.has_spans = (
            sum(counts[tag] for tag in {OUTSIDE, *prefixed}) >= _LEAST_SPAN_SHARE * counts.total()
        )
        # Each tag as a prefix and a type. Without spans there is nothing to convert.
        self._meanings: dict[str, str] = {}
        self.broken = {MISSING}.intersection(counts)
        if self.has_spans:
            bare = {} if prefixed else {tag: f"I-{tag}" for tag in counts if _TYPE.fullmatch(tag)}
            self._meanings = bare | {tag: tag for tag in {OUTSIDE, *prefixed}}
            self.broken = set(counts) - set(self._meanings)
            types = [tag for tag in counts if counts[tag] >= _LEAST_TYPE_COUNT]
            self._meanings |= _repairs(self.broken, {*types, *prefixed} - {OUTSIDE})
        prefixes = {tag[0] for tag in prefixed}
        self._is_bio = "B" in prefixes and prefixes <= {"B", "I"}

    def as_bio(self, tags: Sequence[str]) -> Sequence[str]:
        """The tags in BIO, with the broken ones repaired. Tags that are BIO already stay as they are."""
        if not self.has_spans or (self._is_bio and self.broken.isdisjoint(tags)):
            return tags
        converted = []
        open_type = None
        for tag in map(self._meanings.__getitem__, tags):
            prefix, kind = tag[0], tag[2:]
            continues = prefix in "IEL" and kind == open_type
            converted.append(tag if tag == OUTSIDE else f"{'I' if continues else 'B'}-{kind}")
            open_type = kind if prefix in "BI" else None
        return converted


def _repairs(broken: Iterable[str], trusted: Iterable[str]) -> dict[str, str]:
    """`-LOC`, `LOC` and `i_loc` become I-LOC. What names no type of the trusted tags becomes O."""
    matches = filter(None, map(_MISTYPED.fullmatch, sorted(trusted, key=_spelling_rank)))
    types = {match[2].upper(): match[2] for match in matches if match[2] not in ("0", "o", "_")}
    repairs = {}
    for tag in broken:
        match = _MISTYPED.fullmatch(tag)
        kind = match and types.get(match[2].upper())
        repairs[tag] = f"{(match[1] or 'I').upper()}-{kind}" if match and kind else OUTSIDE
    return repairs


def _spelling_rank(tag: str) -> tuple[bool, str]:
    """Well-formed tags sort last, so that their spelling of a type is the one kept."""
    return bool(_PREFIXED.fullmatch(tag)), tag
