"""Exact-span precision, recall and F1, as seqeval's default mode and conlleval count them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from operator import eq
from statistics import fmean
from typing import NamedTuple

from sitafilters.formats.bio import Span, spans_of, tags_of
from sitafilters.formats.conll import Labelled, types_of
from sitafilters.tagging.types import entity_type

ALL_TYPES = "all"


class Score(NamedTuple):
    correct: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return 100 * self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.correct / max(self.predicted + self.gold, 1)


def score_entities(gold: Iterable[Sequence[str]], predicted: Iterable[Sequence[str]]) -> dict[str, Score]:
    """A score for each type, and their micro average under ALL_TYPES."""
    return score_spans(map(spans_of, gold), map(spans_of, predicted))


def score_spans(gold: Iterable[Iterable[Span]], predicted: Iterable[Iterable[Span]]) -> dict[str, Score]:
    counts: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for wanted, found in zip(map(set, gold), map(set, predicted), strict=True):
        for count, spans in zip(counts, (wanted & found, found, wanted), strict=True):
            count.update(span.kind for span in spans)
    scores = {kind: Score(*(count[kind] for count in counts)) for kind in sorted(counts[1] | counts[2])}
    return {**scores, ALL_TYPES: Score(*(count.total() for count in counts))}


def overall_score(
    corpora: Sequence[Sequence[Labelled]], taggings: Sequence[Sequence[Sequence[str]]]
) -> tuple[str, float]:
    """F1 over the types that each corpus labels, or accuracy for tags without spans; and which it is."""
    gold = [sentence.tags for corpus in corpora for sentence in corpus]
    types = list(map(types_of, corpora))
    if any(types):
        pairs = zip(taggings, types, strict=True)
        predicted = [in_types(tags, labelled) for tagged, labelled in pairs for tags in tagged]
        return "F1", score_entities(gold, predicted)[ALL_TYPES].f1
    return "accuracy", 100 * fmean(map(eq, chain(*gold), chain(*chain(*taggings))))


def in_types(tags: Sequence[str], types: Collection[str]) -> list[str]:
    """The tags under a corpus's own type names. Types that the corpus does not label are dropped."""
    names = {entity_type(kind): kind for kind in sorted(types) if kind in ("MISC", "PER", "LOC", "ORG")}
    if "OTHER" in names:
        names |= dict.fromkeys(("DESIGNATION", "TEMPORAL"), names["OTHER"])
    names |= {kind: kind for kind in types}
    kept = [Span(start, end, names[kind]) for start, end, kind in spans_of(tags) if kind in names]
    return tags_of(kept, len(tags))
