"""A bidirectional language model that reads words by their graphemes, after ELMo (Peters et al. 2018)."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

import marisa_trie
import safetensors.torch
import torch
from torch import Tensor, nn

from sitafilters.formats.credits import credited
from sitafilters.formats.model_folder import ModelFolder, write_model
from sitafilters.tagging.bilstm import GRAPHEMES
from sitafilters.tagging.features import SPELLING, WORD, WordFeatures
from sitafilters.training.epochs import Schedule, descend, length_batches, torch_device
from sitafilters.training.vectors.layers import GraphemeCnn, TypeBatcher, grapheme_inventory, mirrored
from sitafilters.training.vectors.text import RawText

KIND = "language-model"
WEIGHTS = "weights.safetensors"
LAYERS = 2

_PREDICTED_WORDS = 20_000
_TOKENS_PER_BATCH = 4096
_LONGEST_SENTENCE = 100
_LEARNING_RATE = 3e-3


class LanguageModel(nn.Module):
    def __init__(self, inventory: Sequence[str], width: int) -> None:
        super().__init__()
        self.inventory, self.width = list(inventory), width
        speller = GraphemeCnn(len(inventory), 2 * width)
        self.words = nn.Sequential(speller, nn.Linear(speller.width, width), nn.LayerNorm(width))
        self.onward = nn.ModuleList(nn.LSTM(width, width) for _ in range(LAYERS))
        self.backward = nn.ModuleList(nn.LSTM(width, width) for _ in range(LAYERS))
        self.dropout = nn.Dropout(0.1)

    @classmethod
    def load(cls, path: Path) -> "LanguageModel":
        folder = ModelFolder(path, KIND)
        model = cls(folder.read_json(GRAPHEMES), folder.settings["width"])
        model.load_state_dict(safetensors.torch.load(folder.read_bytes(WEIGHTS)))
        return model

    def forward(self, vectors: Tensor, lengths: Tensor) -> list[Tensor]:
        """The words' own vectors, then each layer's states. The directions meet only side by side."""
        layers = [torch.cat([vectors, vectors], dim=2)]
        onward, backward = vectors, mirrored(vectors, lengths)
        for onward_layer, backward_layer in zip(self.onward, self.backward, strict=True):
            onward = onward + onward_layer(self.dropout(onward))[0]
            backward = backward + backward_layer(self.dropout(backward))[0]
            layers.append(torch.cat([onward, mirrored(backward, lengths)], dim=2))
        return layers


def train_language_model(texts: Sequence[Path], width: int, schedule: Schedule, out: Path) -> None:
    device = torch_device(schedule.device)
    text = RawText.read(texts)
    vocabulary = marisa_trie.Trie(text.commonest(_PREDICTED_WORDS))
    torch.manual_seed(schedule.seed)
    model = LanguageModel(grapheme_inventory(text.counts), width)
    predictor = nn.Linear(width, len(vocabulary) + 1)
    network = nn.ModuleList([model, predictor]).to(device)
    batcher = TypeBatcher(WordFeatures(vocabulary, model.inventory))

    def batches(sentences: list[list[str]], chance: random.Random) -> list[list[list[str]]]:
        return length_batches(
            (keys[:_LONGEST_SENTENCE] for keys in sentences), len, _TOKENS_PER_BATCH, chance
        )

    def loss(sentences: list[list[str]]) -> Tensor:
        features, types, lengths = batcher(sentences, device)
        top = model(nn.functional.embedding(types, model.words(features[:, SPELLING:])), lengths)[-1]
        padding = torch.arange(1, len(types), device=device)[:, None] >= lengths
        words = features[:, WORD][types]
        wanted = torch.cat([words[1:].masked_fill(padding, -1), words[:-1].masked_fill(padding, -1)])
        scores = predictor(torch.cat([top[:-1, :, :width], top[1:, :, width:]]))
        return nn.functional.cross_entropy(scores.flatten(0, 1), wanted.flatten(), ignore_index=-1)

    held_out = batches(text.held_out, random.Random(0))
    score = descend(
        network,
        [{"params": network.parameters(), "lr": _LEARNING_RATE}],
        lambda _epoch, chance: batches(text.train, chance),
        loss,
        lambda: -float(torch.stack(list(map(loss, held_out))).mean().exp()),
        schedule,
    )
    write_model(
        out,
        KIND,
        {
            WEIGHTS: safetensors.torch.save(model.cpu().state_dict()),
            GRAPHEMES: json.dumps(model.inventory).encode(),
        },
        description="A bidirectional language model that reads words by their graphemes.",
        settings={"width": width},
        sources=credited(texts),
        seed=schedule.seed,
        scores={"held-out perplexity": round(-score, 1)},
    )
