"""What the neural taggers have in common."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from sitafilters.tagging.graph import similar_lengths
from sitafilters.tagging.sequence import SequenceTagger
from sitafilters.tagging.viterbi import Floats, Integers
from sitafilters.training.tagging.crf import Crf

_CELLS_PER_BATCH = 8000


class Network(nn.Module, ABC):
    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.crf = Crf(labels)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @property
    def transitions(self) -> Floats:
        return self.crf.scores()

    @abstractmethod
    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """Label scores as [step, sentence, label]."""

    @abstractmethod
    def groups(self, learning_rate: float) -> list[dict[str, Any]]:
        """The optimizer's parameter groups, less the CRF's."""

    @abstractmethod
    def export(self) -> tuple[dict[str, bytes], dict[str, Any]]:
        """The model folder's files, and the settings needed to run them. The network is then as they are."""

    @torch.no_grad()
    def emissions(self, sentences: Sequence[Sequence[str]], lengths: Integers) -> Floats:
        rows: dict[int, Floats] = {}
        for batch in similar_lengths(lengths, _CELLS_PER_BATCH):
            scores = self([sentences[number] for number in batch]).numpy(force=True)
            rows |= {number: scores[: lengths[number], place] for place, number in enumerate(batch)}
        return np.concatenate([rows[number] for number in sorted(rows)])

    def tagger(self) -> SequenceTagger:
        return SequenceTagger(self, self.labels, self.transitions)


def step_mask(lengths: Sequence[int], device: torch.device) -> Tensor:
    """Which [step, sentence] places hold a token."""
    return torch.arange(max(lengths), device=device)[:, None] < torch.tensor(lengths, device=device)


def export_graph(
    module: nn.Module, inputs: Mapping[str, Tensor], free_axes: int, file: BytesIO | str
) -> None:
    """Export with the first `free_axes` axes of each input left open."""
    axes = {
        name: {axis: f"{name}_{axis}" for axis in range(min(free_axes, tensor.dim()))}
        for name, tensor in inputs.items()
    }
    with warnings.catch_warnings():
        # The tracing exporter keeps LSTMs whole and needs no further package, but warns of its age.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
