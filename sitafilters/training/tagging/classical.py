"""Training the taggers that work from cues and word vectors."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sitafilters.errors import SitaError
from sitafilters.formats.bio import valid_tags
from sitafilters.formats.conll import Labelled, types_of
from sitafilters.tagging.classical.scorer import ClassicalScorer
from sitafilters.tagging.sequence import SequenceTagger
from sitafilters.training.epochs import Schedule
from sitafilters.training.tagging.log_linear import fit_crf, fit_maxent
from sitafilters.training.tagging.matrices import Matrices, Weights
from sitafilters.training.tagging.mlp import fit_mlp
from sitafilters.training.tagging.settings import Design


class ClassicalModel:
    def __init__(self, matrices: Matrices, weights: Weights, labels: Sequence[str]) -> None:
        self.labels = list(labels)
        self._files, self._settings = matrices.files(weights), matrices.settings
        none = np.zeros((len(labels) + 1, len(labels) + 1), np.float32)
        self.transitions = none if weights.transitions is None else weights.transitions

    def scorer(self) -> ClassicalScorer:
        return ClassicalScorer(self._files.__getitem__, self._settings)

    def tagger(self) -> SequenceTagger:
        return SequenceTagger(self.scorer(), self.labels, self.transitions, self._settings["inputs"])

    def export(self) -> tuple[dict[str, bytes], dict[str, Any]]:
        return self._files, self._settings


def train_classical(
    corpus: Sequence[Labelled],
    design: Design,
    schedule: Schedule,
    inputs: int = 0,
    score: Callable[[ClassicalModel], float] | None = None,
) -> ClassicalModel:
    """Each token carries `inputs` further columns, as `with_inputs` joins them. Only mlp needs `score`."""
    design = design.completed()
    convert = valid_tags if types_of(corpus) else list
    tags = [tag for sentence in corpus for tag in convert(sentence.tags)]
    labels, answers = np.unique(tags, return_inverse=True)
    if len(labels) < 2:
        raise SitaError(f"every token of the training data has the tag {labels[0]}")
    # The network has a row of weights for each cue, which one occurrence cannot fill.
    rarest = 2 if design.method == "mlp" else 1
    matrices = Matrices([sentence.tokens for sentence in corpus], design, inputs, rarest)
    if not matrices.cues.size and not matrices.vectors.size:
        raise SitaError("the training data shows none of the chosen features")

    def model(weights: Weights) -> ClassicalModel:
        return ClassicalModel(matrices, weights, labels.tolist())

    if design.method in ("crf", "maxent"):
        fit = fit_crf if design.method == "crf" else fit_maxent
        return model(fit(matrices, answers, len(labels), design, schedule.epochs))
    if design.method == "mlp":
        assert score
        return model(fit_mlp(matrices, answers, len(labels), design, schedule, lambda new: score(model(new))))
    from sitafilters.training.tagging.classifiers import fit_naive_bayes, fit_svm  # slow to import

    if design.method == "svm":
        return model(fit_svm(matrices, answers, design, schedule.epochs, schedule.seed))
    return model(fit_naive_bayes(matrices, answers))
