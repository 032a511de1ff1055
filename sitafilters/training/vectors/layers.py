"""Layers that the language model and the BiLSTM tagger share. Each exports to ONNX and ignores padding."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn

from sitafilters.tagging.features import FIRST_GRAPHEME, PADDING, WIDEST_ROW, WordFeatures, trimmed, word_key
from sitafilters.text.cache import BatchCache
from sitafilters.text.graphemes import graphemes

_GRAPHEME_WIDTH = 32
_MOST_GRAPHEMES = 800


def grapheme_inventory(keys: Iterable[str]) -> list[str]:
    counts = Counter(chain.from_iterable(map(graphemes, keys)))
    return [grapheme for grapheme, count in counts.most_common(_MOST_GRAPHEMES) if count > 1]


class TypeBatcher:
    """Turns sentences into the features of their word types, so that a batch encodes each type once."""

    def __init__(self, features: WordFeatures) -> None:
        self.features = features
        self._rows = BatchCache(self._packed_rows, limit=2_000_000)

    def __call__(self, sentences: Sequence[Sequence[str]], device: torch.device) -> tuple[Tensor, ...]:
        """The types' features, each token's type as [step, sentence], and the sentences' lengths."""
        tokens = list(chain.from_iterable(sentences))
        numbers = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
        packed = b"".join(map(self._rows.covering(numbers).__getitem__, numbers))
        rows = trimmed(np.frombuffer(packed, np.int64).reshape(-1, WIDEST_ROW))
        lengths = np.array(list(map(len, sentences)))
        types = np.zeros((len(lengths), lengths.max()), np.int64)
        types[np.arange(lengths.max()) < lengths[:, None]] = list(map(numbers.__getitem__, tokens))
        return tuple(torch.tensor(array, device=device) for array in (rows, types.T, lengths))

    def _packed_rows(self, tokens: list[str]) -> list[bytes]:
        return [row.tobytes() for row in self.features.rows(list(map(word_key, tokens)))]


def mirrored(sequences: Tensor, lengths: Tensor) -> Tensor:
    """Each [step, sentence] sequence reversed within its own length, so that its padding stays last."""
    steps, count = sequences.shape[0], sequences.shape[1]
    step = torch.arange(steps, device=lengths.device)[:, None]
    opposite = torch.where(step < lengths, lengths - 1 - step, step)
    places = opposite * count + torch.arange(count, device=lengths.device)
    return nn.functional.embedding(places, sequences.reshape(-1, sequences.shape[2]))


class BiLstm(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(width, hidden)
        self.backward = nn.LSTM(width, hidden)

    def forward(self, sequences: Tensor, lengths: Tensor) -> Tensor:
        backward = mirrored(self.backward(mirrored(sequences, lengths))[0], lengths)
        return torch.cat([self.onward(sequences)[0], backward], dim=2)


class GraphemeCnn(nn.Module):
    """Filters over three graphemes: their maximum over the word, and their value at its ending."""

    def __init__(self, inventory: int, filters: int) -> None:
        super().__init__()
        self.width = 2 * filters
        self.graphemes = nn.Embedding(FIRST_GRAPHEME + inventory, _GRAPHEME_WIDTH)
        self.filters = nn.Linear(3 * _GRAPHEME_WIDTH, filters)

    def forward(self, spelling: Tensor) -> Tensor:
        padded = torch.cat([spelling, spelling[:, :1] * PADDING], dim=1)
        # A window that would hang over the word's end repeats its first one, and so changes no maximum.
        windows = torch.stack([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], dim=2)
        inside = windows[:, :, 2:] != PADDING
        windows = torch.where(inside, windows, windows[:, :1])
        responses = self.filters(self.graphemes(windows).flatten(2))
        first = torch.arange(spelling.shape[0], device=spelling.device) * responses.shape[1]
        last = first + (inside.sum(dim=(1, 2)) - 1).clamp(min=0)
        ending = nn.functional.embedding(last, responses.flatten(0, 1))
        return torch.cat([responses.amax(dim=1), ending], dim=1).relu()


class GraphemeLstm(nn.Module):
    """The last state of a reading in each direction."""

    def __init__(self, inventory: int, hidden: int) -> None:
        super().__init__()
        self.width = 2 * hidden
        self.graphemes = nn.Embedding(FIRST_GRAPHEME + inventory, _GRAPHEME_WIDTH)
        self.reader = BiLstm(_GRAPHEME_WIDTH, hidden)

    def forward(self, spelling: Tensor) -> Tensor:
        lengths = (spelling != PADDING).sum(dim=1)
        states = self.reader(self.graphemes(spelling.transpose(0, 1)), lengths)
        half = self.width // 2
        return torch.cat([mirrored(states, lengths)[0, :, :half], states[0, :, half:]], dim=1)
