"""The best way through two documents, by a beam search that may jump to where a section has moved."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from sitafilters.aligning.evidence import Evidence

# Costs, in log odds. A merge is so many Sinhala sentences for so many Tamil ones.
_MERGES = {(1, 2): 7.0, (2, 1): 7.0, (2, 2): 11.0, (1, 3): 10.0, (3, 1): 10.0}
_SKIP = 1.0
_JUMP = 11.0

_BEAM = 3
_LANDINGS = 2  # places to which a sentence may jump
_MOST_SKIPPED = 2  # Tamil sentences in a row; more take a jump
_HOPELESS_LENGTHS = -6.0
_WORTH_MERGING = -1.0  # the evidence of words that the first or last sentences of a merge must have


class Match(NamedTuple):
    si: range
    ta: range
    evidence: float


class _Path(NamedTuple):
    total: float
    matches: "_Matches | None"


class _Matches(NamedTuple):
    last: Match
    earlier: "_Matches | None"


def best_matches(evidence: Evidence) -> list[Match]:
    """In the order of the Sinhala document. No sentence is in two."""
    return _without_overlaps(_Search(evidence).run())


class _Search:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._words = lru_cache(1000)(lambda i, j: evidence.of_words(range(i, i + 1), range(j, j + 1)))
        self._likeliest = lru_cache(10)(lambda i: evidence.likeliest(i, _LANDINGS))
        # The best path that has come to each Sinhala sentence, and to each Tamil one.
        self._paths: defaultdict[int, dict[int, _Path]] = defaultdict(dict, {0: {0: _Path(0, None)}})

    def run(self) -> list[Match]:
        for i in range(self._evidence.sinhala_count):
            for j, (total, matches) in self._starts(i).items():
                self._offer(i + 1, j, total - _SKIP, matches)
                for match, cost in self._matches_from(i, j):
                    further = _Matches(match, matches)
                    self._offer(match.si.stop, match.ta.stop, total + match.evidence - cost, further)
            del self._paths[i]
        found = []
        matches = max(self._paths[self._evidence.sinhala_count].values(), key=lambda path: path.total).matches
        while matches:
            found.append(matches.last)
            matches = matches.earlier
        return found

    def _starts(self, i: int) -> dict[int, _Path]:
        """The best paths so far, also after they have skipped or jumped in the Tamil document."""
        beam = nlargest(_BEAM, self._paths[i].items(), key=lambda each: each[1].total)
        best = beam[0][1]
        self._paths[i] = {}
        for j, (total, matches) in beam:
            for skipped in range(_MOST_SKIPPED + 1):
                if (after := total - skipped * _SKIP) > best.total - _JUMP:
                    self._offer(i, j + skipped, after, matches)
        for j in self._landings(i):
            self._offer(i, j, best.total - _JUMP, best.matches)
        return self._paths[i]

    def _landings(self, i: int) -> Iterator[int]:
        """A moved section may begin with a heading that only the next sentence gives away."""
        for ahead in range(min(2, self._evidence.sinhala_count - i)):
            for j in self._likeliest(i + ahead):
                if self._words(i + ahead, j) > 0:
                    yield from range(max(j - 1, 0), j + 1 - ahead)

    def _matches_from(self, i: int, j: int) -> Iterator[tuple[Match, float]]:
        evidence = self._evidence
        for (height, width), cost in [((1, 1), 0.0), *_MERGES.items()]:
            si, ta = range(i, i + height), range(j, j + width)
            if si.stop > evidence.sinhala_count or ta.stop > evidence.tamil_count:
                continue
            if cost and max(self._words(i, j), self._words(si[-1], ta[-1])) < _WORTH_MERGING:
                continue
            if (lengths := evidence.of_lengths(si, ta)) > _HOPELESS_LENGTHS:
                words = evidence.of_words(si, ta) if cost else self._words(i, j)
                yield Match(si, ta, words + lengths), cost

    def _offer(self, i: int, j: int, total: float, matches: _Matches | None) -> None:
        paths = self._paths[i]
        if j not in paths or total > paths[j].total:
            paths[j] = _Path(total, matches)


def _without_overlaps(matches: list[Match]) -> list[Match]:
    """A path that jumps back can use a Tamil sentence again. The better match keeps it."""
    taken: set[int] = set()
    kept = []
    for match in sorted(matches, key=lambda match: -round(match.evidence, 6)):
        if taken.isdisjoint(match.ta):
            taken.update(match.ta)
            kept.append(match)
    return sorted(kept, key=lambda match: match.si.start)
