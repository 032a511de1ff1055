"""Representations that read the whole sentence."""

from itertools import chain
from pathlib import Path

import marisa_trie
import numpy as np
import torch

from sitafilters.tagging.features import SPELLING, WordFeatures
from sitafilters.tagging.sequence import stretches
from sitafilters.tagging.viterbi import Floats
from sitafilters.training.epochs import torch_device
from sitafilters.training.gssl.representations import Sentences
from sitafilters.training.vectors.elmo import LanguageModel
from sitafilters.training.vectors.layers import TypeBatcher

_DEPTH = 0.75  # An encoder's last layers serve its pretraining more than they describe a word.
_WINDOW = 256  # pieces
_SENTENCES_AT_ONCE = 16
_LONGEST_SENTENCE = 1000  # tokens


class _States:
    """Gives a network's `_read` a few sentences of like length at a time."""

    @torch.no_grad()
    def __call__(self, sentences: Sentences) -> Floats:
        sentences = [tokens[cut] for tokens in sentences for cut in stretches(tokens, _LONGEST_SENTENCE)]
        order = sorted(range(len(sentences)), key=lambda number: len("".join(sentences[number])))
        states: dict[int, torch.Tensor] = {}
        for start in range(0, len(order), _SENTENCES_AT_ONCE):
            numbers = order[start : start + _SENTENCES_AT_ONCE]
            batch = [sentences[number] for number in numbers]
            states.update(zip(numbers, self._read(batch).split(list(map(len, batch))), strict=True))
        return torch.cat([states[number] for number in range(len(sentences))]).numpy(force=True)

    def _read(self, sentences: Sentences) -> torch.Tensor:
        raise NotImplementedError


class LanguageModelStates(_States):
    """The mean of the layers of a model from `sita-train language-model`."""

    def __init__(self, path: Path, device: str) -> None:
        self._device = torch_device(device)
        self._model = LanguageModel.load(path).to(self._device).eval()
        self._batcher = TypeBatcher(WordFeatures(marisa_trie.Trie(), self._model.inventory))

    def _read(self, sentences: Sentences) -> torch.Tensor:
        features, types, lengths = self._batcher(sentences, self._device)
        layers = self._model(self._model.words(features[:, SPELLING:])[types], lengths)
        inside = torch.arange(len(types), device=self._device) < lengths[:, None]
        return torch.stack(layers).mean(dim=0).transpose(0, 1)[inside]


class EncoderStates(_States):
    """The mean of a word's pieces, part of the way up a Hugging Face encoder."""

    def __init__(self, name: str, device: str) -> None:
        from sitafilters.tagging.pieces import PieceCutter
        from sitafilters.training.tagging.transformer import fitting_window, load_encoder  # slow to import

        self._device = torch_device(device)
        encoder, tokenizer = load_encoder(name, _DEPTH)
        self._encoder: torch.nn.Module = encoder
        # Half precision is three times as fast on a CPU that has it, and far slower on others.
        is_fast = hasattr(torch.cpu, "get_capabilities") and torch.cpu.get_capabilities().get("avx512_bf16")
        halved = self._device.type == "cuda" or (self._device.type == "cpu" and is_fast)
        self._encoder.to(self._device, torch.bfloat16 if halved else torch.float32).eval()
        self._cutter = PieceCutter(tokenizer, fitting_window(encoder, _WINDOW))

    def _read(self, sentences: Sentences) -> torch.Tensor:
        pieces, attention, firsts = self._cutter.windows(sentences)
        inputs = torch.from_numpy(np.stack([pieces, attention])).to(self._device)
        states = self._encoder(input_ids=inputs[0], attention_mask=inputs[1]).last_hidden_state
        states = states.flatten(0, 1).float()
        words = zip(firsts.tolist(), self._cutter.lengths(chain.from_iterable(sentences)), strict=True)
        return torch.stack([states[first : first + length].mean(dim=0) for first, length in words])
