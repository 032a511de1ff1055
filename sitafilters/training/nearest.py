"""Nearest vectors by annoy, checked against exact search."""

import numpy as np
from annoy import AnnoyIndex
from numpy.typing import NDArray

from sitafilters.errors import SitaError

_TREES = 20
_SEARCHED = 1000
_CHECKED = 100
_LEAST_RECALL = 0.5


def nearest(items: NDArray[np.float32], queries: NDArray[np.float32], seed: int) -> list[int]:
    """For each query, the item at the smallest angle from it."""
    index = AnnoyIndex(items.shape[1], "angular")
    index.set_seed(seed)
    for number, vector in enumerate(items):
        index.add_item(number, vector.tolist())
    index.build(_TREES, n_jobs=1)
    found = [index.get_nns_by_vector(query.tolist(), 1, _SEARCHED)[0] for query in queries]

    # Some builds of annoy return wrong neighbours without any error.
    sample = np.random.default_rng(seed).permutation(len(queries))[:_CHECKED]
    exact = (queries[sample] @ items.T / (np.linalg.norm(items, axis=1) + 1e-9)).argmax(axis=1)
    if (recall := np.mean(exact == np.array(found)[sample])) < _LEAST_RECALL:
        raise SitaError(
            f"annoy found only {recall:.0%} of the true neighbours, so it is built wrongly; reinstall with "
            "ANNOY_COMPILER_ARGS=-O3,-std=c++14,-DANNOYLIB_MULTITHREADED_BUILD and no cache"
        )
    return found
