"""The graph, the propagators and the projections, against closed forms and plain definitions."""

import numpy as np
import pytest
from annoy import AnnoyIndex
from scipy.linalg import subspace_angles
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from sitafilters.errors import SitaError
from sitafilters.training import nearest as nearest_module
from sitafilters.training.gssl import discriminants, metrics, propagation, settings
from sitafilters.training.gssl.graph import neighbour_graph
from sitafilters.training.gssl.nodes import distinct_nodes, joined, learn_projection
from sitafilters.training.nearest import nearest


def points(count, width, seed=0):
    return np.random.default_rng(seed).standard_normal((count, width)).astype(np.float32)


def sparse(weights):
    return csr_array(np.asarray(weights, np.float32))


@pytest.fixture
def small():
    """Uneven weights on twelve nodes, of which the first four have labels."""
    chance = np.random.default_rng(1)
    weights = np.triu(chance.random((12, 12)) * (chance.random((12, 12)) < 0.3), 1) + np.eye(12, k=1) / 2
    seeds = np.zeros((12, 3), np.float32)
    seeds[:4] = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0.5, 0.5, 0]]
    return weights + weights.T, seeds


def test_the_harmonic_function_falls_evenly_along_a_chain():
    seeds = np.zeros((9, 2), np.float32)
    seeds[0, 0] = seeds[-1, 1] = 1
    scores = propagation.harmonic(sparse(np.eye(9, k=1) + np.eye(9, k=-1)), seeds)
    np.testing.assert_allclose(scores[:, 1], np.linspace(0, 1, 9), atol=1e-4)


def test_the_harmonic_function_has_its_closed_form(small):
    weights, seeds = small
    laplacian = np.diag(weights.sum(axis=1)) - weights
    wanted = np.vstack([seeds[:4], np.linalg.solve(laplacian[4:, 4:], weights[4:, :4] @ seeds[:4])])
    np.testing.assert_allclose(propagation.harmonic(sparse(weights), seeds), wanted, atol=1e-4)


@pytest.mark.parametrize("alpha", [0.5, 0.99])
def test_consistency_has_its_closed_form(small, alpha):
    weights, seeds = small
    degrees = weights.sum(axis=1)
    spread = weights / np.sqrt(np.outer(degrees, degrees))
    wanted = (1 - alpha) * np.linalg.solve(np.eye(12) - alpha * spread, seeds)
    np.testing.assert_allclose(propagation.consistency(sparse(weights), seeds, alpha), wanted, atol=1e-4)


def test_a_walk_goes_on_less_often_from_a_hub():
    star = np.zeros((7, 7))
    star[0, 1:] = star[1:, 0] = 1
    seeds = np.eye(7, 1, dtype=np.float32)
    onward, inject = propagation.walk_chances(sparse(star), seeds)
    hub = [1 / 3, 2 / 3 * np.sqrt(np.log(6))]  # log 2 / log (2 + 6), and the rest times the entropy's root
    np.testing.assert_allclose([onward[0], inject[0]], np.divide(hub, sum(hub)), rtol=1e-5)
    np.testing.assert_allclose([onward[1], inject[1]], [np.log(2) / np.log(3), 0], rtol=1e-5)


def test_adsorption_is_where_its_iteration_ends(small):
    weights, seeds = small
    onward, inject = (chances[:, None] for chances in propagation.walk_chances(sparse(weights), seeds))
    wanted = seeds
    for _ in range(200):
        wanted = inject * seeds + onward * (weights @ wanted) / weights.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(propagation.adsorption(sparse(weights), seeds), wanted, atol=1e-4)


def test_modified_adsorption_minimises_its_objective(small):
    weights, seeds = small
    onward, inject = propagation.walk_chances(sparse(weights), seeds)
    # Each term of the objective is a row of a least-squares problem.
    pairs = [
        np.sqrt(0.3 * onward[one] * weights[one, other]) * (np.eye(12)[one] - np.eye(12)[other])
        for one, other in np.argwhere(weights)
    ]
    rows = np.vstack([np.diag(np.sqrt(inject)), pairs, np.sqrt(0.05) * np.eye(12)])
    targets = np.pad(np.sqrt(inject)[:, None] * seeds, [(0, len(rows) - 12), (0, 0)])
    scores = propagation.modified_adsorption(sparse(weights), seeds, smoothness=0.3, doubt=0.05)
    np.testing.assert_allclose(scores, np.linalg.lstsq(rows, targets)[0], atol=1e-4)


@pytest.mark.parametrize("name", settings.PROPAGATORS)
def test_an_island_without_a_seed_scores_nothing(name):
    seeds = np.eye(4, 2, dtype=np.float32)
    scores = propagation.PROPAGATORS[name](sparse(np.kron(np.eye(2), [[0, 1], [1, 0]])), seeds)
    assert scores[:2].any() and not scores[2:].any()


def test_the_graph_joins_the_nearest_symmetrically_with_gaussian_weights():
    nodes = points(60, 4)
    distances = cdist(nodes, nodes)
    ordered = np.sort(distances, axis=1)[:, :6]
    near = (distances <= ordered[:, -1:]) & ~np.eye(60, dtype=bool)
    wanted = np.exp(-(distances**2) / np.outer(*[ordered.mean(axis=1)] * 2)).clip(min=1e-4) * (near | near.T)
    np.testing.assert_allclose(neighbour_graph(nodes, 5, 1).toarray(), wanted, atol=1e-5)


@pytest.mark.parametrize(("metric", "exact"), [("euclidean", "euclidean"), ("angular", "cosine")])
def test_the_search_is_widened_until_it_finds_most_neighbours(metric, exact):
    items, queries = points(4000, 40), points(100, 40, seed=1)
    found, _ = nearest(items, queries, 10, metric, 1)
    true = cdist(queries, items, exact).argsort(axis=1)[:, :10]
    assert np.mean([np.isin(*rows) for rows in zip(found, true, strict=True)]) >= 0.9


def test_a_build_of_annoy_that_gives_one_neighbour_is_caught(monkeypatch):
    class Broken(AnnoyIndex):
        def get_nns_by_vector(self, vector, _count, *more):
            return super().get_nns_by_vector(vector, 1, *more)

    monkeypatch.setattr(nearest_module, "AnnoyIndex", Broken)
    with pytest.raises(SitaError, match="annoy found only 5% of the true neighbours"):
        neighbour_graph(points(200, 4), 20, 1)


def test_joined_vectors_do_not_reach_across_sentences():
    rows = joined(np.array([[1], [2], [3], [4]], np.float32), [["a", "b", "c"], ["d"]])
    np.testing.assert_allclose(rows / [0.6, 1, 0.6], [[0, 1, 2], [1, 2, 3], [2, 3, 0], [0, 4, 0]], rtol=1e-6)


def test_equal_vectors_are_one_node_across_batches():
    vectors = points(4, 3)
    nodes, tokens = distinct_nodes(iter([vectors[[0, 1, 0]], vectors[[1]], vectors[[3, 1, 2]]]), None)
    assert tokens.tolist() == [0, 1, 0, 1, 2, 1, 3]
    np.testing.assert_array_equal(nodes, vectors[[0, 1, 3, 2]])


def test_lda_in_batches_finds_the_directions_that_scikit_learn_does(monkeypatch):
    monkeypatch.setattr(discriminants, "_SHRINKAGE", 0)
    labels = np.sort(np.arange(300) % 4 % 3)  # sorted, so that a batch lacks some labels
    vectors = (points(300, 6) + points(3, 6, seed=1)[labels]) @ points(6, 6, seed=2)
    found = discriminants.lda(zip(np.split(vectors, 6), np.split(labels, 6), strict=True), 32)
    wanted = LinearDiscriminantAnalysis(solver="eigen").fit(vectors, labels).scalings_[:, :2]
    assert found.shape == (6, 2) and subspace_angles(found, wanted).max() < 1e-2


def test_lfda_separates_a_label_that_lies_on_both_sides_of_another():
    place = np.arange(600) % 3 - 1
    vectors = points(600, 3) * np.float32([0.2, 2, 2])
    vectors[:, 0] += 2 * place
    direction = discriminants.lfda([(vectors, np.abs(place))], 1)[:, 0]
    assert abs(direction[0]) > 0.99 * np.linalg.norm(direction)


@pytest.mark.parametrize("name", settings.PROJECTIONS[1:])
def test_each_projection_brings_like_labels_together(name, monkeypatch):
    monkeypatch.setattr(metrics, "_PAIRS", 1000)
    labels = np.arange(400) % 2
    vectors = points(400, 12) * np.float32([0.1] + [1] * 11)
    vectors[:, 0] += labels

    def purity(nodes):
        return np.mean(labels[cdist(nodes, nodes).argsort(axis=1)[:, 1:6]] == labels[:, None])

    projection = learn_projection([(vectors, labels)], settings.Settings(projection=name, dimensions=4))
    assert projection.shape[1] <= 4
    assert purity(vectors) < 0.75 and purity(vectors @ projection) > 0.95
