"""The CRF and the maximum entropy tagger, both by CRFsuite."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from sitafilters.tagging.viterbi import Integers
from sitafilters.training.tagging.matrices import Matrices, Weights
from sitafilters.training.tagging.settings import Design

# The length that a token's joined vectors are given, as against the 1 of a cue.
_VECTOR_LENGTH = 3.0


def fit_crf(matrices: Matrices, answers: Integers, labels: int, design: Design, iterations: int) -> Weights:
    return _fit(matrices, matrices.lengths, answers, labels, design, iterations)


def fit_maxent(
    matrices: Matrices, answers: Integers, labels: int, design: Design, iterations: int
) -> Weights:
    """A CRF over sequences of one token has no transitions, and is a maximum entropy classifier."""
    return _fit(matrices, [1] * len(answers), answers, labels, design, iterations)


def _fit(
    matrices: Matrices,
    lengths: Sequence[int],
    answers: Integers,
    labels: int,
    design: Design,
    iterations: int,
) -> Weights:
    cues, size = matrices.cues, matrices.vectors.shape[1]
    scale = _VECTOR_LENGTH / max(size, 1) ** 0.5
    # Attributes go by number: the cues, the vectors' components, and the bias.
    names = list(map(str, range(cues.shape[1] + size + 1)))
    dense_names = names[cues.shape[1] :]
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params(
        {
            "c1": design.l1,
            "c2": design.l2,
            "max_iterations": iterations,
            "feature.possible_transitions": True,
            # To CRFsuite a feature's frequency is the sum of its values, which may be negative here.
            "feature.minfreq": -1e30,
        }
    )

    def item(token: int) -> dict[str, float]:
        present = cues.indices[cues.indptr[token] : cues.indptr[token + 1]].tolist()
        attributes = dict.fromkeys(map(names.__getitem__, present), 1.0)
        attributes.update(zip(dense_names, [*(scale * matrices.vectors[token]).tolist(), 1.0], strict=True))
        return attributes

    for start, end in pairwise(accumulate(lengths, initial=0)):
        trainer.append(list(map(item, range(start, end))), list(map(str, answers[start:end].tolist())))
    tagger = pycrfsuite.Tagger()
    with TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger.open(f"{folder}/model")
        learned = tagger.info()

    weights = np.zeros((len(names), labels), np.float32)
    transitions = np.zeros((labels + 1, labels + 1), np.float32)
    for matrix, entries in ((weights, learned.state_features), (transitions, learned.transitions)):
        for (row, label), weight in entries.items():
            matrix[int(row), int(label)] = weight
    of_cues, of_vectors, bias = np.split(weights, [cues.shape[1], -1])
    return Weights(of_cues, scale * of_vectors, bias[0], transitions=transitions)
