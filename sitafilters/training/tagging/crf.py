"""The CRF on top of every neural tagger."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torchcrf import CRF

from sitafilters.tagging.viterbi import Floats, allowed_transitions

_IMPOSSIBLE = -1000.0


class Crf(CRF):  # type: ignore[misc]
    """pytorch-crf's layer with invalid BIO ruled out. Tensors are [step, sentence, label]."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(len(labels))
        self.set_scores(np.where(allowed_transitions(labels), 0, _IMPOSSIBLE).astype(np.float32))

    def scores(self) -> Floats:
        """The transitions as `Viterbi` takes them."""
        scores = np.zeros((self.num_tags + 1, self.num_tags + 1), np.float32)
        for weights, place in self._layout():
            scores[place] = weights.numpy(force=True)
        return scores

    def set_scores(self, scores: Floats) -> None:
        for weights, place in self._layout():
            weights.data.copy_(torch.from_numpy(scores[place]))

    def loss(self, emissions: Tensor, allowed: Tensor, mask: Tensor) -> Tensor:
        """Minus the log probability of all the paths that keep to the allowed labels."""
        both = torch.cat([emissions, emissions + _IMPOSSIBLE * ~allowed], dim=1)
        every_path, allowed_paths = self._compute_normalizer(both, mask.repeat(1, 2)).chunk(2)
        loss: Tensor = (every_path - allowed_paths).sum()
        return loss

    def marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """Each label's probability at each step, which is the gradient of the log normaliser."""
        with torch.enable_grad():
            emissions = emissions.detach().requires_grad_()
            return torch.autograd.grad(self._compute_normalizer(emissions, mask).sum(), emissions)[0]

    def _layout(self) -> list[tuple[Tensor, tuple[slice | int, slice | int]]]:
        labels = slice(self.num_tags)
        return [
            (self.transitions, (labels, labels)),
            (self.start_transitions, (-1, labels)),
            (self.end_transitions, (labels, -1)),
        ]
