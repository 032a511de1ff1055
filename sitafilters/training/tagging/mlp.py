"""The network with one hidden layer."""

import random
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from sitafilters.tagging.viterbi import Integers
from sitafilters.training.epochs import Schedule, descend
from sitafilters.training.tagging.matrices import Matrices, Weights
from sitafilters.training.tagging.settings import Design


class Perceptron(nn.Module):
    def __init__(self, matrices: Matrices, labels: int, design: Design) -> None:
        super().__init__()
        self._matrices = matrices
        self.cues = nn.Parameter(0.05 * torch.randn(matrices.cues.shape[1], design.hidden))
        self.vectors = nn.Parameter(0.05 * torch.randn(matrices.vectors.shape[1], design.hidden))
        self.bias = nn.Parameter(torch.zeros(design.hidden))
        self.dropout = nn.Dropout(design.dropout / 2)
        self.output = nn.Linear(design.hidden, labels)

    def forward(self, tokens: Integers) -> Tensor:
        cues = self._matrices.cues[tokens]
        numbers, starts, values = map(torch.from_numpy, (cues.indices, cues.indptr[:-1], cues.data))
        hidden = nn.functional.embedding_bag(
            numbers, self.cues, starts, mode="sum", per_sample_weights=self.dropout(values)
        )
        hidden = hidden + self.dropout(torch.from_numpy(self._matrices.vectors[tokens])) @ self.vectors
        scores: Tensor = self.output(self.dropout((hidden + self.bias).relu()))
        return scores

    def weights(self) -> Weights:
        parts = (self.cues, self.vectors, self.bias, self.output.weight.T, self.output.bias)
        cues, vectors, bias, output, output_bias = (part.numpy(force=True) for part in parts)
        return Weights(cues, vectors, bias, output=(output, output_bias))


def fit_mlp(
    matrices: Matrices,
    answers: Integers,
    labels: int,
    design: Design,
    schedule: Schedule,
    score: Callable[[Weights], float],
) -> Weights:
    """The weights of the epoch that `score` likes best."""
    assert design.batch_tokens
    # A small corpus still needs enough steps.
    steps = max(len(answers) // design.batch_tokens, min(len(answers), 20))
    torch.manual_seed(schedule.seed)
    network = Perceptron(matrices, labels, design)

    def batches(_epoch: int, _chance: random.Random) -> list[Integers]:
        return np.array_split(torch.randperm(len(answers)).numpy(), steps)

    descend(
        network,
        [{"params": network.parameters(), "lr": design.learning_rate}],
        batches,
        lambda tokens: nn.functional.cross_entropy(network(tokens), torch.from_numpy(answers[tokens])),
        lambda: score(network.weights()),
        schedule,
    )
    return network.weights()
