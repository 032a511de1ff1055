"""Nearest vectors by annoy, checked against exact search."""

from typing import Literal

import numpy as np
from annoy import AnnoyIndex

from sitafilters.errors import SitaError
from sitafilters.tagging.viterbi import Floats, Integers

_TREES = 8
_CHECKED = 100  # queries
_EFFORTS = (200, 300, 450, 700, 1000, 1500, 2500, 4000, 8000)  # items looked at for one query
_WANTED_RECALL = 0.9
_LEAST_RECALL = 0.5


def nearest(
    items: Floats, queries: Floats, count: int, metric: Literal["angular", "euclidean"], seed: int
) -> tuple[Integers, Floats]:
    """For each query, the `count` nearest items and their distances. A place left empty is infinitely far."""
    index = AnnoyIndex(items.shape[1], metric)
    index.set_seed(seed)
    for number, vector in enumerate(items):
        index.add_item(number, vector.tolist())
    index.build(_TREES, n_jobs=1)

    def search(vectors: Floats, effort: int) -> tuple[Integers, Floats]:
        numbers = np.zeros((len(vectors), count), np.int64)
        distances = np.full(numbers.shape, np.inf, np.float32)
        for row, vector in enumerate(vectors):
            found, far = index.get_nns_by_vector(vector.tolist(), count, max(effort, _TREES * count), True)
            numbers[row, : len(found)], distances[row, : len(found)] = found, far
        return numbers, distances

    # A sample shows how hard to search, and catches the builds of annoy that fail without any error.
    sample = queries[np.random.default_rng(seed).permutation(len(queries))[:_CHECKED]]
    compared = (_unit(items), _unit(sample)) if metric == "angular" else (items, sample)
    true = _true_neighbours(*compared, count)
    for effort in _EFFORTS:
        hits = sum(
            len(wanted.intersection(found[np.isfinite(far)].tolist()))
            for wanted, found, far in zip(true, *search(sample, effort), strict=True)
        )
        if (recall := hits / (len(sample) * count)) >= _WANTED_RECALL:
            break
    if recall < _LEAST_RECALL:
        raise SitaError(
            f"annoy found only {recall:.0%} of the true neighbours, so it is built wrongly; reinstall with "
            "ANNOY_COMPILER_ARGS=-O3,-std=c++14,-DANNOYLIB_MULTITHREADED_BUILD and no cache"
        )
    return search(queries, effort)


def _true_neighbours(items: Floats, queries: Floats, count: int) -> list[set[int]]:
    """Each query's nearest items, with all that tie for the last place."""
    norms = np.einsum("ij,ij->i", items, items)
    true = []
    for query in queries:
        farness = norms - 2 * (items @ query)
        last = np.partition(farness, count - 1)[count - 1]
        true.append(set(np.flatnonzero(farness <= last + 1e-6 * abs(last)).tolist()))
    return true


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return unit
