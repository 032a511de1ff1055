"""Four ways to spread labels over a graph. Each is the solution of a sparse, symmetric linear system.

They take the graph's weights, and `seeds`: a row of label shares for each node, all zero if it has no label.
They give a score for each node and label.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import entr

from sitafilters.tagging.viterbi import Floats

_TOLERANCE = 1e-5
_MOST_STEPS = 300


def harmonic(weights: csr_array, seeds: Floats) -> Floats:
    """Seeds keep their labels, and any other node is the mean of its neighbours (Zhu et al. 2003)."""
    free = ~seeds.any(axis=1)
    scores = seeds.copy()
    scores[free] = _solve(weights.sum(axis=1)[free], weights[free][:, free], (weights @ seeds)[free])
    return scores


def consistency(weights: csr_array, seeds: Floats, alpha: float = 0.5) -> Floats:
    """Local and global consistency (Zhou et al. 2004). `alpha` is the share taken from neighbours."""
    degrees = weights.sum(axis=1)
    roots = np.sqrt(degrees)[:, None]
    scores: Floats = roots * _solve(degrees / alpha, weights, roots * seeds * (1 - alpha) / alpha)
    return scores


def adsorption(weights: csr_array, seeds: Floats) -> Floats:
    """Where a random walk from each node stops at a seed (Baluja et al. 2008)."""
    onward, inject = walk_chances(weights, seeds)
    diagonal = weights.sum(axis=1) / onward
    return _solve(diagonal, weights, (diagonal * inject)[:, None] * seeds)


def modified_adsorption(
    weights: csr_array, seeds: Floats, smoothness: float = 0.01, doubt: float = 0.01
) -> Floats:
    """Talukdar and Crammer 2009, with their mu1 at 1, `smoothness` for mu2 and `doubt` for mu3."""
    onward, inject = walk_chances(weights, seeds)
    damped = diags_array(smoothness * onward) @ weights
    damped = damped + damped.T
    return _solve(inject + damped.sum(axis=1) + doubt, damped, inject[:, None] * seeds)


def walk_chances(weights: csr_array, seeds: Floats) -> tuple[Floats, Floats]:
    """The chances that a walk goes on from each node, and that it takes the node's own label.

    Otherwise it is abandoned. That counts for a dummy label, which bears on no other and is left out.
    """
    steps = diags_array(1 / weights.sum(axis=1)) @ weights
    entr(steps.data, out=steps.data)
    entropy = steps.sum(axis=1).clip(min=1e-6)
    onward = np.float32(np.log(2)) / np.log(2 + np.exp(entropy))
    inject = seeds.any(axis=1) * (1 - onward) * np.sqrt(entropy)
    total = np.maximum(onward + inject, 1)
    return onward / total, inject / total


def _solve(diagonal: Floats, weights: csr_array, right: Floats) -> Floats:
    """X in (diag(diagonal) - weights) X = right, by conjugate gradients.

    The columns are solved as one long system, so that a step reads the graph only once.
    """
    scale = 1 / np.sqrt(diagonal)
    scaled = diags_array(scale) @ weights @ diags_array(scale)
    system = LinearOperator(
        (right.size, right.size),
        lambda flat: flat - (scaled @ flat.reshape(right.shape)).ravel(),
        dtype=right.dtype,
    )
    flat, _ = cg(system, (scale[:, None] * right).ravel(), rtol=_TOLERANCE, maxiter=_MOST_STEPS)
    solution: Floats = (scale[:, None] * flat.reshape(right.shape)).clip(min=0)
    return solution


PROPAGATORS = {"harmonic": harmonic, "lgc": consistency, "adsorption": adsorption, "mad": modified_adsorption}
