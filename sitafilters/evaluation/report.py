"""Everything that is measured of one tagging against another: scores, intervals, errors and confusions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from sitafilters.evaluation.entities import ALL_TYPES, Score, score_spans
from sitafilters.formats.bio import Span, covered, spans_of

ERRORS = ("spurious", "wrong boundary", "wrong type", "missed")
_RESAMPLES = 1000

Tags = Sequence[Sequence[str]]


def report(gold: Tags, predicted: Tags, has_spans: bool) -> dict[str, Any]:
    """Percentages, as JSON can hold them. In a tag set without spans, each token counts as a span."""
    units = spans_of if has_spans else _tokens_as_spans
    wanted, found = list(map(units, gold)), list(map(units, predicted))
    pairs = Counter(zip(chain.from_iterable(gold), chain.from_iterable(predicted), strict=True))
    confusion: dict[str, dict[str, int]] = {}
    for (right, given), count in sorted(pairs.items()):
        confusion.setdefault(right, {})[given] = count
    tokens = [_token_counts(*pair) for pair in zip(gold, predicted, strict=True)]
    scores = score_spans(wanted, found)
    result: dict[str, Any] = {
        "sentences": len(gold),
        "tokens": pairs.total(),
        "accuracy": Score(*np.sum(tokens, axis=0).tolist()).recall,
        "types": {
            kind: {"precision": score.precision, "recall": score.recall, "f1": score.f1, **score._asdict()}
            for kind, score in scores.items()
        },
        "intervals": {"accuracy": _interval([score.recall for score in _resampled(tokens)])},
        "confusion": confusion,
    }
    if not has_spans:
        del result["types"][ALL_TYPES]  # It would be the accuracy, three times over.
        return result
    sentences = list(zip(wanted, found, strict=True))
    samples = _resampled([Score(len({*one} & {*other}), len(other), len(one)) for one, other in sentences])
    for measure in ("precision", "recall", "f1"):
        result[measure] = getattr(scores[ALL_TYPES], measure)
        result["intervals"][measure] = _interval([getattr(score, measure) for score in samples])
    errors = Counter(error for sentence in sentences for error in span_errors(*sentence))
    return result | {"errors": {error: errors[error] for error in ERRORS}}


def span_errors(wanted: Sequence[Span], found: Sequence[Span]) -> Iterator[str]:
    """What is wrong with each predicted span that is not right, and `missed` for each gold one untouched."""
    gold_types = {span[:2]: span.kind for span in wanted}
    in_gold, in_predicted = covered(wanted), covered(found)
    for start, end, kind in found:
        if (start, end) not in gold_types:
            yield "spurious" if in_gold.isdisjoint(range(start, end)) else "wrong boundary"
        elif gold_types[start, end] != kind:
            yield "wrong type"
    yield from ("missed" for start, end, _ in wanted if in_predicted.isdisjoint(range(start, end)))


def _tokens_as_spans(tags: Sequence[str]) -> list[Span]:
    return [Span(place, place + 1, tag) for place, tag in enumerate(tags)]


def _token_counts(gold: Sequence[str], predicted: Sequence[str]) -> Score:
    return Score(sum(map(str.__eq__, gold, predicted)), len(predicted), len(gold))


def _resampled(sentences: Sequence[Score]) -> list[Score]:
    """The scores of corpora drawn from these sentences with replacement."""
    counts, chance = np.array(sentences), np.random.default_rng(1)
    draws = (chance.integers(len(counts), size=len(counts)) for _ in range(_RESAMPLES))
    return [Score(*(np.bincount(draw, minlength=len(counts)) @ counts).tolist()) for draw in draws]


def _interval(values: Sequence[float]) -> list[float]:
    return [float(bound) for bound in np.percentile(values, [2.5, 97.5])]
