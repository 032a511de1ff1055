"""Aligned sentences as the steps that translate them, in the notation of Moses's operation sequence model.

A step translates a few words, drops or adds one, leaves a gap in the source, or jumps (Durrani et al. 2011).
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from sitafilters.formats.moses_model import AlignedSentence, read_aligned

_GAP, _JOINER = "_INS_GAP_", "^_^"


def operation_lines(source: Path, target: Path, alignment: Path) -> Iterator[str]:
    counts = Counter(word for each in read_aligned(source, target, alignment) for word in each.source)
    return (" ".join(operations(each, counts)) for each in read_aligned(source, target, alignment))


def operations(sentence: AlignedSentence, counts: Mapping[str, int]) -> Iterator[str]:
    """A word that `counts` has once, and that is copied, stands for the words that the decoder will copy."""
    reader = _SourceReader(sentence)
    yield from reader.drop_unlinked()
    for own, theirs in _units(sentence):
        source = _JOINER.join(sentence.source[i] for i in own)
        target = _JOINER.join(sentence.target[j] for j in theirs)
        if not own:
            yield f"_DEL_{target}"
        step = (
            "_TRANS_SLF_" if source == target and counts.get(source) == 1 else f"_TRANS_{target}_TO_{source}"
        )
        for position in own:
            yield from reader.read(position, step)
            step = "_CONT_CEPT_"


def _units(sentence: AlignedSentence) -> list[tuple[list[int], list[int]]]:
    """The source and target positions that links connect, in the target's order."""
    units = {j: (set[int](), {j}) for j in range(len(sentence.target))}
    partner: dict[int, int] = {}
    for i, j in sentence.links:
        first, second = units[partner.setdefault(i, j)], units[j]
        merged = (first[0] | second[0] | {i}, first[1] | second[1])
        units.update(dict.fromkeys(merged[1], merged))
    return [(sorted(own), sorted(theirs)) for j, (own, theirs) in units.items() if j == min(theirs)]


class _SourceReader:
    def __init__(self, sentence: AlignedSentence) -> None:
        linked = {i for i, _ in sentence.links}
        self._unlinked = {i: word for i, word in enumerate(sentence.source) if i not in linked}
        self._place = self._furthest = 0
        self._done, self._gaps = set[int](), set[int]()

    def read(self, position: int, step: str) -> Iterator[str]:
        if self._place != position and self._place < self._furthest:
            if self._place not in self._done:
                yield self._leave_gap()
            if self._place < position:
                self._place = self._furthest
                yield "_JMP_FWD_"
        if position < self._place:
            self._place = max(gap for gap in self._gaps if gap <= position)
            yield f"_JMP_BCK_{sum(gap >= self._place for gap in self._gaps)}"
            self._gaps.remove(self._place)
        if self._place < position:
            yield self._leave_gap()
        yield step
        self._done.add(position)
        self._place = position + 1
        yield from self.drop_unlinked()

    def drop_unlinked(self) -> Iterator[str]:
        while self._place in self._unlinked:
            yield f"_INS_{self._unlinked[self._place]}"
            self._place += 1
        self._furthest = max(self._furthest, self._place)

    def _leave_gap(self) -> str:
        self._gaps.add(self._place)
        return _GAP
