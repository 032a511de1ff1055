"""Naive Bayes and the support vector machine, by scikit-learn."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.svm import LinearSVC

from sitafilters.tagging.viterbi import Integers
from sitafilters.training.tagging.matrices import Matrices, Weights
from sitafilters.training.tagging.settings import Design

_SMOOTHING = 0.5  # added to each count of a cue
_VARIANCE_FLOOR = 0.3  # as a share of the widest variance; a rare tag has too few tokens to show its own
# The components are far from independent. At full weight they count the same evidence many times over.
_VECTOR_WEIGHT = 0.15


def fit_naive_bayes(matrices: Matrices, answers: Integers) -> Weights:
    """Templates are multinomial and the vectors' components Gaussian, whose logarithm is a quadratic."""
    prior = np.log(np.bincount(answers) / len(answers))
    cues = none = np.zeros((0, len(prior)), np.float32)
    if matrices.cues.size:
        logarithms = MultinomialNB(alpha=_SMOOTHING).fit(matrices.cues, answers).feature_log_prob_
        # Only differences between tags matter. Small numbers lose less when they are added up.
        cues = (logarithms - logarithms.mean(axis=0)).T
    if not matrices.vectors.size:
        return Weights(cues, none, prior)
    normal = GaussianNB(var_smoothing=_VARIANCE_FLOOR).fit(matrices.vectors, answers)
    means, variances = normal.theta_.T, normal.var_.T.clip(min=1e-3)
    constant = -(means**2 / variances + np.log(variances)).sum(axis=0) / 2
    precisions = _VECTOR_WEIGHT / variances
    return Weights(cues, means * precisions, prior + _VECTOR_WEIGHT * constant, squares=-precisions / 2)


def fit_svm(matrices: Matrices, answers: Integers, design: Design, iterations: int, seed: int) -> Weights:
    """A linear machine for each tag against the rest."""
    assert design.l2
    scale = 3 / max(matrices.vectors.shape[1], 1) ** 0.5
    both = sparse.hstack([matrices.cues, sparse.csr_array(scale * matrices.vectors)], format="csr")
    machine = LinearSVC(C=0.5 / design.l2, dual=True, tol=0.01, max_iter=iterations, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        machine.fit(both, answers)
    weights, bias = machine.coef_.T, machine.intercept_
    if len(bias) == 1:  # two tags share one machine
        weights, bias = np.hstack([-weights, weights]), np.hstack([-bias, bias])
    of_cues, of_vectors = np.split(weights, [matrices.cues.shape[1]])
    return Weights(of_cues, scale * of_vectors, bias)
