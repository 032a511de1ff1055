"""What the check finds. `start` and `end` index the raw source, and the other two the raw translation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sitafilters.text.offsets import Offsets, token_offsets

if TYPE_CHECKING:
    from sitafilters.checking.checker import Fault


class Finding(NamedTuple):
    problem: str  # lost, added or changed
    kind: str  # figure or name
    source: str  # empty if it was added
    translation: str  # empty if it was lost
    start: int
    end: int
    translation_start: int
    translation_end: int

    def __str__(self) -> str:
        return f"{self.problem} {self.kind}: {' -> '.join(filter(None, (self.source, self.translation)))}"


def findings_of(faults: Sequence["Fault"], source: str, translation: str, tokenized: bool) -> list[Finding]:
    def offsets(text: str, place: tuple[int, int] | None) -> Offsets:
        tokens = token_offsets(text, tokenized)
        return (tokens[place[0]][0], tokens[place[1] - 1][1]) if place else (0, 0)

    return [
        Finding(
            "changed" if own and theirs else "lost" if own else "added",
            kind,
            source[slice(*(here := offsets(source, own)))],
            translation[slice(*(there := offsets(translation, theirs)))],
            *here,
            *there,
        )
        for kind, own, theirs in faults
    ]
