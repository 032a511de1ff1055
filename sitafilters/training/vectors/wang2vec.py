"""The structured skip-gram of Ling et al. 2015 (Wang2Vec): each place in the window has its own outputs."""

import random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from sitafilters.training.epochs import Schedule, descend, torch_device
from sitafilters.training.vectors.table import Vectors
from sitafilters.training.vectors.text import RawText

_OFFSETS = (-3, -2, -1, 1, 2, 3)
_NEGATIVES = 5
_SHARED_NEGATIVES = 128  # The whole batch shares them, so they cost one matrix product.
_LEARNING_RATE = 0.02
_STEPS_PER_EPOCH = 250
_GAP = 0  # stands for unknown words and the space between sentences


class StructuredSkipGram(nn.Module):
    noise: Tensor

    def __init__(self, counts: Tensor, size: int) -> None:
        super().__init__()
        self.words = nn.Parameter(torch.randn(len(counts), size) / size)
        self.outputs = nn.Parameter(torch.zeros(len(counts), len(_OFFSETS), size))
        self.register_buffer("noise", counts**0.75)

    def forward(self, text: Tensor, places: Tensor) -> Tensor:
        """The negative-sampling loss of the words at these places."""
        offsets = torch.tensor(_OFFSETS, device=text.device)
        centres, neighbours = self.words[text[places]], text[places[:, None] + offsets]
        outputs = self.outputs[neighbours, torch.arange(len(_OFFSETS), device=text.device)]
        noise = self.outputs[torch.multinomial(self.noise, _SHARED_NEGATIVES, replacement=True)]
        fit = logsigmoid(torch.einsum("bd,bod->bo", centres, outputs))
        misfit = logsigmoid(-torch.einsum("bd,nod->bon", centres, noise)).mean(dim=2)
        return -((fit + _NEGATIVES * misfit) * (neighbours != _GAP)).mean()


def train_wang2vec(text: RawText, size: int, words: int, schedule: Schedule) -> Vectors:
    device = torch_device(schedule.device)
    vocabulary = text.commonest(words)
    numbers = {word: number for number, word in enumerate(vocabulary, 1)}
    gap = [""] * max(_OFFSETS)

    def encode(sentences: list[list[str]]) -> tuple[Tensor, Tensor]:
        keys = (key for sentence in [[], *sentences] for key in sentence + gap)
        encoded = torch.from_numpy(np.fromiter((numbers.get(key, _GAP) for key in keys), np.int64))
        return encoded.to(device), encoded.nonzero()[:, 0].to(device)

    (train, places), held_out = encode(text.train), encode(text.held_out)
    torch.manual_seed(schedule.seed)
    counts = torch.tensor([0.0, *(text.counts[word] for word in vocabulary)])
    network = StructuredSkipGram(counts, size).to(device)

    def batches(_epoch: int, _chance: random.Random) -> tuple[Tensor, ...]:
        return places[torch.randperm(len(places), device=device)].chunk(_STEPS_PER_EPOCH)

    def score() -> float:
        torch.manual_seed(0)  # the same negatives each time
        return -float(network(*held_out))

    groups = [{"params": network.parameters(), "lr": _LEARNING_RATE}]
    descend(network, groups, batches, lambda batch: network(train, batch), score, schedule)
    return Vectors(vocabulary, network.words[1:].numpy(force=True))
