"""From a labelled seed and unlabelled sentences to tags with confidences."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from sitafilters.errors import SitaError
from sitafilters.formats.bio import valid_tags
from sitafilters.formats.conll import Labelled, types_of
from sitafilters.tagging.viterbi import Floats, Integers, Viterbi
from sitafilters.training.gssl.graph import neighbour_graph
from sitafilters.training.gssl.nodes import distinct_nodes, learn_projection, token_vectors
from sitafilters.training.gssl.propagation import PROPAGATORS
from sitafilters.training.gssl.representations import Blend, Representation, Sentences
from sitafilters.training.gssl.settings import Settings

_SAMPLE = 100  # sentences, on which the vectors are standardised
_FLOOR = 1e-3  # the share of a label that the graph rules out
_PRIOR_WEIGHT = 0.3
_TRANSITION_WEIGHT = 0.4


class TokenGraph:
    """A graph of the tokens of a seed and of unlabelled sentences, none of which is empty."""

    def __init__(
        self, seed: Sequence[Labelled], text: Sentences, parts: Sequence[Representation], settings: Settings
    ) -> None:
        has_spans = bool(types_of(seed))
        self._known = {tuple(one.tokens): valid_tags(one.tags) if has_spans else one.tags for one in seed}
        self._labels = sorted(set(chain.from_iterable(self._known.values())))
        if len(self._labels) < 2:
            raise SitaError("the seed needs at least two different tags")
        numbers = {label: number for number, label in enumerate(self._labels)}
        self._answers = [[numbers[tag] for tag in tags] for tags in self._known.values()]
        self._text = list(map(tuple, text))
        self._unknown = [tokens for tokens in dict.fromkeys(self._text) if tokens not in self._known]

        known = list(self._known)
        represent = Blend(parts, known[:: -(-len(known) // _SAMPLE)])
        projection = None
        if settings.projection != "none":
            answers = chain.from_iterable(self._answers)
            batches = token_vectors(known, represent, settings.nodes)
            labelled = ((vectors, np.fromiter(answers, np.int64, len(vectors))) for vectors in batches)
            projection = learn_projection(labelled, settings)
        nodes, self._token_nodes = distinct_nodes(
            token_vectors([*known, *self._unknown], represent, settings.nodes), projection
        )
        if len(nodes) < 2:
            raise SitaError("every token has the same vector")
        self.weights = neighbour_graph(nodes, settings.neighbours, settings.seed)

    def label(self, propagator: str) -> Iterator[Labelled]:
        """The text with its tags and their confidences. A sentence that is in the seed keeps its tags."""
        found = dict(zip(self._unknown, self._decode(self._shares(propagator)), strict=False))
        for tokens in self._text:
            if tokens in self._known:
                yield Labelled(tokens, self._known[tokens], ["1.00"] * len(tokens))
            else:
                numbers, confidences = found[tokens]
                tags = [self._labels[number] for number in numbers]
                yield Labelled(tokens, tags, [f"{share:.2f}" for share in confidences.tolist()])

    def _shares(self, propagator: str) -> Floats:
        """For each unlabelled token, its share of each label."""
        answers = np.concatenate(self._answers)
        seeds = np.zeros((self.weights.shape[0], len(self._labels)), np.float32)
        np.add.at(seeds, (self._token_nodes[: len(answers)], answers), 1)
        seeds /= seeds.sum(axis=1, keepdims=True).clip(min=1)
        scores = PROPAGATORS[propagator](self.weights, seeds)
        # A node that no label reaches is left with the labels' shares of the seed.
        scores += 1e-12 * seeds.sum(axis=0) / seeds.sum()
        scores /= scores.sum(axis=1, keepdims=True)
        return scores[self._token_nodes[len(answers) :]]

    def _decode(self, shares: Floats) -> Iterator[tuple[Integers, Floats]]:
        """Each sentence's best valid tags, mindful of which tags follow which in the seed."""
        edge = len(self._labels)
        pairs = np.full((edge + 1, edge + 1), 0.1, np.float32)
        for answer in self._answers:
            np.add.at(pairs, ([edge, *answer], [*answer, edge]), 1)
        totals = pairs.sum(axis=1, keepdims=True)
        viterbi = Viterbi(self._labels, _TRANSITION_WEIGHT * np.log(pairs / totals))
        # The transitions favour common tags a second time, which this takes back.
        emissions = np.log(shares + _FLOOR) - _PRIOR_WEIGHT * np.log(totals[:edge, 0])
        if self._unknown:
            lengths = np.array(list(map(len, self._unknown)))
            best = viterbi.decode(emissions, lengths)
            cuts = np.cumsum(lengths)[:-1]
            yield from zip(
                np.split(best, cuts), np.split(shares[np.arange(len(best)), best], cuts), strict=True
            )
