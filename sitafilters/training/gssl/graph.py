"""The graph that joins each node to its nearest."""

import numpy as np
from scipy.sparse import csr_array

from sitafilters.tagging.viterbi import Floats
from sitafilters.training.nearest import nearest

_FAINTEST = 1e-4  # so that no outlier is cut off


def neighbour_graph(nodes: Floats, neighbours: int, seed: int) -> csr_array:
    """Symmetric Gaussian weights. Two nodes are joined if either is among the other's nearest."""
    count = min(neighbours + 1, len(nodes))  # A node finds itself too.
    found, distances = nearest(nodes, nodes, count, "euclidean", seed)
    real = np.isfinite(distances) & (found != np.arange(len(nodes))[:, None])
    distances[~real] = 0
    # Common words lie far closer together than names, so each node has a width of its own
    # (Zelnik-Manor and Perona 2004).
    widths = distances.mean(axis=1) + 1e-9
    weights = np.exp(-(distances**2) / (widths[:, None] * widths[found])).clip(min=_FAINTEST)
    starts = np.append(0, real.sum(axis=1).cumsum()).astype(np.int32)
    directed = csr_array((weights[real], found[real].astype(np.int32), starts), shape=(len(nodes),) * 2)
    return directed.maximum(directed.T)
