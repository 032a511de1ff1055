"""Mahalanobis metrics, learned from pairs of tokens with the same label and pairs with different ones.

Each learner takes the differences within such pairs, scaled so that the identity is a fair first guess, and
gives the metric's matrix. metric-learn has all three, but its release 0.7 fails with scikit-learn 1.9.
"""

import warnings
from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from sklearn.covariance import graphical_lasso
from sklearn.exceptions import ConvergenceWarning

from sitafilters.tagging.viterbi import Integers
from sitafilters.training.gssl.discriminants import Batches, Doubles, gathered

Learner = Callable[[Doubles, Doubles], Doubles]

_WIDEST = 192  # Wider vectors are first cut to their principal components.
_PAIRS = 10_000  # of each kind

_ITML_PASSES = 3
_ITML_SLACK = 0.2  # the paper's gamma
_SDML_BALANCE = 0.97  # of the most that keeps the problem convex
_SDML_SPARSITY = 1e-4
_LSML_WEIGHT = 1e4
_LSML_STEPS = 40


def metric_projection(learn: Learner, batches: Batches, dimensions: int, seed: int) -> Doubles:
    """The directions in which the vectors spread most under the learned metric."""
    vectors, labels = gathered(batches)
    basis = _principal(vectors.astype(float), _WIDEST)
    basis /= np.sqrt((vectors @ basis).var(axis=0).sum()) + 1e-9
    points = vectors @ basis
    anchors, alike, unlike = (points[rows] for rows in _triples(labels, np.random.default_rng(seed)))
    values, axes = np.linalg.eigh(learn(anchors - alike, anchors - unlike))
    stretch: Doubles = axes * np.sqrt(values.clip(min=0))
    return basis @ stretch @ _principal(anchors @ stretch, dimensions)


def itml(alike: Doubles, unlike: Doubles) -> Doubles:
    """Information-theoretic metric learning (Davis et al. 2007): a Bregman projection for each pair."""
    differences = np.stack([alike, unlike], axis=1).reshape(2 * len(alike), -1)
    signs = np.tile([1, -1], len(alike))
    squares = (differences**2).sum(axis=1)
    apart = np.flatnonzero(squares > 1e-9)
    metric = np.eye(differences.shape[1])
    if not len(apart):
        return metric
    bounds = np.where(signs > 0, *np.percentile(squares[apart], [5, 95]))
    duals = np.zeros(len(signs))
    for pair in np.tile(apart, _ITML_PASSES):
        sign, pulled = signs[pair], metric @ differences[pair]
        square = differences[pair] @ pulled
        step = min(duals[pair], sign * (1 / square - 1 / bounds[pair]) * _ITML_SLACK / (_ITML_SLACK + 1))
        if step:
            duals[pair] -= step
            bounds[pair] = 1 / (1 / bounds[pair] + sign * step / _ITML_SLACK)
            metric += np.outer(pulled * (sign * step / (1 - sign * step * square)), pulled)
    return metric


def sdml(alike: Doubles, unlike: Doubles) -> Doubles:
    """Sparse determinant metric learning (Qi et al. 2009), which is a graphical lasso."""
    loss = (alike.T @ alike - unlike.T @ unlike) / len(alike)
    balance = _SDML_BALANCE / (np.abs(np.linalg.eigvalsh(loss)).max() + 1e-12)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        metric: Doubles = graphical_lasso(np.eye(len(loss)) + balance * loss, _SDML_SPARSITY, max_iter=20)[1]
    return metric


def lsml(alike: Doubles, unlike: Doubles) -> Doubles:
    """Least squared-residual metric learning (Liu et al. 2012): each like pair should be the nearer."""
    width = alike.shape[1]
    weight = _LSML_WEIGHT / len(alike)

    def loss(flat: Doubles) -> tuple[float, Doubles]:
        root = flat.reshape(width, width)  # Learning a root keeps the metric positive.
        near, far = alike @ root, unlike @ root
        near_length, far_length = (np.linalg.norm(side, axis=1, keepdims=True) + 1e-9 for side in (near, far))
        excess = (near_length - far_length).clip(min=0)
        value = weight * (excess**2).sum() + (root**2).sum() - 2 * np.linalg.slogdet(root)[1]
        pull = alike.T @ (near * excess / near_length) - unlike.T @ (far * excess / far_length)
        return value, 2 * (weight * pull + root - np.linalg.inv(root).T).ravel()

    found = minimize(
        loss, np.eye(width).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": _LSML_STEPS}
    )
    root: Doubles = found.x.reshape(width, width)
    return root @ root.T


def _triples(labels: Integers, chance: np.random.Generator) -> tuple[Integers, Integers, Integers]:
    """Tokens, each with one of the same label and one of another. Rare labels get more than their share."""
    counts = np.bincount(labels)
    shares = counts[labels] ** -0.5
    anchors = chance.choice(len(labels), _PAIRS, p=shares / shares.sum())
    order = np.argsort(labels, kind="stable")
    starts, sizes = (np.cumsum(counts) - counts)[labels[anchors]], counts[labels[anchors]]
    alike = starts + chance.integers(sizes)
    unlike = (starts + sizes + chance.integers(len(labels) - sizes)) % len(labels)
    return anchors, order[alike], order[unlike]


def _principal(points: Doubles, count: int) -> Doubles:
    centred = points - points.mean(axis=0)
    return np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :count]


LEARNERS: dict[str, Learner] = {"itml": itml, "sdml": sdml, "lsml": lsml}
