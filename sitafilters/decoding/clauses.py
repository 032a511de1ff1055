"""A long sentence in parts, since Moses's time and memory grow much faster than its length."""

from collections.abc import Iterator

from sitafilters.formats.stream import Sentence
from sitafilters.languages.grammar import from_both

LONGEST = 120  # tokens

_AFTER = {";": 3, ":": 3, ",": 2}
_BEFORE = dict.fromkeys(from_both("sentences", "conjunctions"), 1)


def clauses(sentence: Sentence) -> Iterator[Sentence]:
    """Cut at the strongest boundary in the second half of each stretch, and never inside a segment."""
    tokens, tags, segments = sentence.tokens, sentence.tags, sentence.segments or []
    inside = {position for start, end, _, _ in segments for position in range(start + 1, end)}

    def strength(cut: int) -> tuple[bool, bool, int, int]:
        boundary = _AFTER.get(tokens[cut - 1]) or _BEFORE.get(tokens[cut], 0)
        return cut not in inside, not tags[cut].startswith("I"), boundary, cut

    start, waiting = 0, segments[::-1]
    while start < len(tokens):
        end = len(tokens)
        if end - start > LONGEST:
            end = max(range(start + LONGEST // 2, start + LONGEST), key=strength)
        own = []
        while waiting and waiting[-1].start < end:
            segment = waiting.pop()
            own.append(segment._replace(start=segment.start - start, end=segment.end - start))
        yield Sentence(tokens[start:end], tags[start:end], segments=own)
        start = end
