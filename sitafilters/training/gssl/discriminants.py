"""Projections that pull labels apart: Fisher's discriminant and its local form.

They take labelled vectors in batches, and give a matrix to multiply vectors by.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from sklearn.metrics.pairwise import euclidean_distances

from sitafilters.tagging.viterbi import Floats, Integers

Doubles = NDArray[np.float64]
Batches = Iterable[tuple[Floats, Integers]]

_SHRINKAGE = 0.4  # of the mean variance within a label
_LOCAL_NEIGHBOUR = 7  # Its distance is a vector's scale in LFDA.
_MOST_COMPARED = 2000  # vectors of one label


def lda(batches: Batches, dimensions: int) -> Doubles:
    """Linear discriminant analysis. It keeps only sums, so its memory does not grow with the seed."""
    products: Doubles | float = 0.0
    sums: dict[int, Doubles] = {}
    counts: dict[int, int] = {}
    for vectors, labels in batches:
        products += (vectors.T @ vectors).astype(float)
        for label in set(labels.tolist()):
            members = vectors[labels == label]
            sums[label] = sums.get(label, 0) + members.sum(axis=0, dtype=float)
            counts[label] = counts.get(label, 0) + len(members)
    sizes = np.array(list(counts.values()))[:, None]
    means = np.array(list(sums.values())) / sizes
    within = products - (sizes * means).T @ means
    offsets = means - (sizes * means).sum(axis=0) / sizes.sum()
    between = (sizes * offsets).T @ offsets
    return _directions(between, within, sizes.sum(), min(dimensions, len(sizes) - 1))[1]


def lfda(batches: Batches, dimensions: int) -> Doubles:
    """Local Fisher discriminant analysis (Sugiyama 2007): a label may form several clusters."""
    vectors, labels = gathered(batches)
    total = len(vectors)
    between = total * np.cov(vectors.T, bias=True)
    within = np.zeros_like(between)
    for label in np.unique(labels):
        members = vectors[labels == label]
        size = len(members)
        # Pairs grow with the square of a label's size, so an even sample stands for a large one.
        sample = members[:: -(-size // _MOST_COMPARED)]
        local = _local_scatter(sample) * (size / len(sample)) ** 2
        centred = members - members.mean(axis=0)
        within += local / size
        between += local * (1 / total - 1 / size) - size / total * (centred.T @ centred)
    strengths, directions = _directions(between, within, total, dimensions)
    weighted: Doubles = directions * np.sqrt(strengths.clip(min=0))
    return weighted


def gathered(batches: Batches) -> tuple[Floats, Integers]:
    vectors, labels = zip(*batches, strict=True)
    return np.concatenate(vectors), np.concatenate(labels)


def _local_scatter(vectors: Floats) -> Doubles:
    """The sum over pairs of their differences' outer products, each weighted by how near the pair is."""
    squares = euclidean_distances(vectors, squared=True)
    # A word's repeats do not count as its neighbours, or a common word would have no scale.
    others = np.sort(np.where(squares > 1e-4 * squares.mean(), squares, squares.max()), axis=1)
    scales = np.sqrt(others[:, min(_LOCAL_NEIGHBOUR, len(vectors)) - 1]) + 1e-9
    affinity = np.exp(-squares / np.outer(scales, scales))
    scatter: Doubles = vectors.T @ (affinity.sum(axis=1)[:, None] * vectors - affinity @ vectors)
    return scatter


def _directions(between: Doubles, within: Doubles, examples: int, count: int) -> tuple[Doubles, Doubles]:
    """The ratios and directions in which `between` most exceeds `within`, strongest first."""
    width = len(within)
    # Without it, chance differences would pass for the best directions.
    ridge = _SHRINKAGE * np.trace(within) / width + 1e-6
    ratios, directions = eigh(
        between, within + ridge * np.eye(width), subset_by_index=(max(width - count, 0), width - 1)
    )
    return ratios[::-1], directions[:, ::-1] * np.sqrt(examples)
