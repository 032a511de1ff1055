"""The weights under which a dev set's translations are expected to score best (Smith and Eisner 2006)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import approx_fprime, minimize

from sitafilters.training.tuning.metric import Floats, bleu, chrf

_CHRF_SHARE = 0.3  # BLEU alone gives no credit for the right name with another ending.
_SHARPNESS = 3  # the spread of the translations' log probabilities, at the start
# A list shows only what lies near the weights that made it, so moving costs. More sentences outweigh that.
_COST_OF_MOVING = 33
_STEPS = 30
_CONSTANT = 1e-4  # the spread of a feature that only rounding moves


class Choices(NamedTuple):
    """A row for each translation of one sentence."""

    features: Floats
    counts: Floats


def best_counts(sentences: Sequence[Choices], weights: Floats) -> Floats:
    chosen = [each.counts[np.argmax(each.features @ weights)] for each in sentences]
    return np.asarray(np.sum(chosen, axis=0))


def fitted(sentences: Sequence[Choices], weights: Floats) -> Floats:
    """The new weights' sizes add up to 1. A feature that tells no translations apart keeps its share."""
    features = np.vstack([each.features - each.features.mean(0) for each in sentences])
    counts = np.vstack([each.counts for each in sentences])
    sizes = np.array([len(each.counts) for each in sentences])
    firsts, sentence_of = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
    spreads = features.std(0)
    spreads[spreads <= _CONSTANT] = 1
    features /= spreads
    start = weights * spreads
    start *= _SHARPNESS / max((features @ start).std(), _CONSTANT)
    cost = _COST_OF_MOVING / len(sentences)

    def loss(point: Floats) -> tuple[float, Floats]:
        scores = features @ point
        chances = np.exp(scores - np.maximum.reduceat(scores, firsts)[sentence_of])
        chances /= np.add.reduceat(chances, firsts)[sentence_of]
        expected = chances @ counts
        gains = counts @ approx_fprime(expected, _quality, 1e-3)
        advantages = chances * (gains - np.add.reduceat(chances * gains, firsts)[sentence_of])
        move = point - start
        return cost * float(move @ move) - _quality(expected), 2 * cost * move - advantages @ features

    best: Floats = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x / spreads
    return best / (np.abs(best).sum() or 1.0)


def _quality(counts: Floats) -> float:
    return (1 - _CHRF_SHARE) * bleu(counts) + _CHRF_SHARE * chrf(counts)
