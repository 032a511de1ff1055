"""The BiLSTM-CRF over word vectors, graphemes and a language model, or that model under a tagging head."""

import json
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import marisa_trie
import torch
from torch import Tensor, nn

from sitafilters.errors import SitaError
from sitafilters.tagging.bilstm import CONTEXT_GRAPH, GRAPHEMES, VOCABULARY, WORDS_GRAPH
from sitafilters.tagging.features import SPELLING, STEM, WORD, WordFeatures, word_key
from sitafilters.training.tagging.int8_context import int8_context
from sitafilters.training.tagging.network import Network, export_graph
from sitafilters.training.tagging.settings import Design
from sitafilters.training.vectors.elmo import LAYERS, LanguageModel
from sitafilters.training.vectors.layers import (
    BiLstm,
    GraphemeCnn,
    GraphemeLstm,
    TypeBatcher,
    grapheme_inventory,
)
from sitafilters.training.vectors.table import Vectors, joined, read_vectors

_FRESH_VECTOR_SIZE = 64
_FILTERS = 96
# How often training hides a word's vector, so that the network learns to read unseen words.
_WORD_DROPOUT = 0.15


class ByteEmbedding(nn.Module):
    """An embedding in a quarter of the space: bytes, with a scale for each row."""

    def __init__(self, weights: Tensor) -> None:
        super().__init__()
        scales = (weights.abs().amax(dim=1, keepdim=True) / 127).clamp(min=1e-4).half()
        self.scales = nn.Buffer(scales)
        self.rows = nn.Buffer((weights / scales).round().clamp(-127, 127).to(torch.int8))

    def forward(self, numbers: Tensor) -> Tensor:
        return self.rows[numbers].float() * self.scales[numbers].float()


class WordEncoder(nn.Module):
    """A word type's vector, from its own embedding, its stem's and its spelling."""

    def __init__(self, table: Tensor, inventory: int, design: Design) -> None:
        super().__init__()
        frozen = bool(design.vectors) and not design.tune_vectors
        self.table: nn.Module = nn.Embedding.from_pretrained(table, freeze=frozen)
        speller = GraphemeCnn if design.graphemes == "cnn" else GraphemeLstm
        self.speller = speller(inventory, _FILTERS)
        self.mixer = nn.Sequential(
            nn.Dropout(design.dropout / 2),
            nn.Linear(2 * table.shape[1] + self.speller.width, 2 * design.width),
            nn.ReLU(),
            nn.Linear(2 * design.width, design.width),
            nn.LayerNorm(design.width),
        )

    def bound(self) -> float:
        """A magnitude that hardly any value of a word's vector passes."""
        norm = self.mixer[-1]
        return float((norm.get_parameter("bias").abs() + 3 * norm.get_parameter("weight").abs()).max().item())

    def forward(self, features: Tensor) -> Tensor:
        numbers = features[:, WORD : STEM + 1]
        if self.training:
            numbers = numbers * (torch.rand(numbers.shape, device=numbers.device) > _WORD_DROPOUT)
        parts = [self.table(numbers).flatten(1), self.speller(features[:, SPELLING:])]
        vectors: Tensor = self.mixer(torch.cat(parts, dim=1))
        return vectors


class TypeGraph(nn.Module):
    """All that depends on a word alone: the language model's vector, then the tagger's own."""

    def __init__(self, language_model: LanguageModel | None, encoder: WordEncoder | None) -> None:
        super().__init__()
        self.language_model, self.encoder = language_model, encoder

    def forward(self, features: Tensor) -> Tensor:
        parts = [self.language_model.words(features[:, SPELLING:])] if self.language_model else []
        return torch.cat([*parts, self.encoder(features)] if self.encoder else parts, dim=1)


class ContextGraph(nn.Module):
    def __init__(self, language_model: LanguageModel | None, labels: int, design: Design) -> None:
        super().__init__()
        self.language_model = language_model
        self.layer_weights = nn.Parameter(torch.zeros(LAYERS + 1))
        self.dropout = nn.Dropout(design.dropout)
        self.readers = nn.ModuleList()
        width = 2 * language_model.width if language_model else 0
        if design.method != "elmo":
            width += design.width
            for _ in range(design.layers):
                self.readers.append(BiLstm(width, design.hidden))
                width = 2 * design.hidden
        self.output = nn.Linear(width, labels)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        if model := self.language_model:
            layers = model(vectors[:, :, : model.width], lengths)
            weights = self.layer_weights.softmax(dim=0)
            mixed = torch.stack([weights[depth] * layer for depth, layer in enumerate(layers)]).sum(dim=0)
            vectors = torch.cat([mixed, vectors[:, :, model.width :]], dim=2)
        for reader in self.readers:
            vectors = reader(self.dropout(vectors), lengths)
        scores: Tensor = self.output(self.dropout(vectors))
        return scores


class BiLstmNetwork(Network):
    def __init__(self, labels: Sequence[str], design: Design, token_counts: Counter[str]) -> None:
        super().__init__(labels)
        model = LanguageModel.load(design.language_model) if design.language_model else None
        counts: Counter[str] = Counter()
        for token, count in token_counts.items():
            counts[word_key(token)] += count
        inventory = model.inventory if model else grapheme_inventory(counts)
        if design.method == "elmo":
            if not model:
                raise SitaError("the elmo method needs --language-model")
            vocabulary, encoder = marisa_trie.Trie(), None
        else:
            vocabulary, table = _embeddings(design, counts)
            encoder = WordEncoder(table, len(inventory), design)
            if model:
                model.requires_grad_(False)
        self.types = TypeGraph(model, encoder)
        self.context = ContextGraph(model, len(labels), design)
        self._batcher = TypeBatcher(WordFeatures(vocabulary, inventory))

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        features, types, lengths = self._batcher(sentences, self.device)
        scores: Tensor = self.context(nn.functional.embedding(types, self.types(features)), lengths)
        return scores

    def groups(self, learning_rate: float) -> list[dict[str, Any]]:
        parameters = nn.ModuleList([self.types, self.context]).parameters()
        return [{"params": [weights for weights in parameters if weights.requires_grad], "lr": learning_rate}]

    def export(self) -> tuple[dict[str, bytes], dict[str, Any]]:
        self.cpu().eval()
        if (encoder := self.types.encoder) and isinstance(encoder.table, nn.Embedding):
            encoder.table = ByteEmbedding(encoder.table.weight.detach())
        features, types, lengths = self._batcher([["one", "more", "example"], ["two"]], self.device)
        vectors = self.types(features)[types]
        words, context = BytesIO(), BytesIO()
        export_graph(self.types, {"features": features}, 2, words)
        if encoder and not self.types.language_model:
            context.write(int8_context(self.context.readers, self.context.output, encoder.bound()))
        else:
            export_graph(self.context, {"vectors": vectors, "lengths": lengths}, 2, context)
        files = {
            WORDS_GRAPH: words.getvalue(),
            CONTEXT_GRAPH: context.getvalue(),
            VOCABULARY: self._batcher.features.vocabulary.tobytes(),
            GRAPHEMES: json.dumps(self._batcher.features.inventory, ensure_ascii=False).encode(),
        }
        return files, {"type_width": vectors.shape[2]}


def _embeddings(design: Design, counts: Counter[str]) -> tuple[marisa_trie.Trie, Tensor]:
    """The vocabulary, and a table with a row for the unknown word and then one for each word in it."""
    if design.vectors:
        vectors = joined([read_vectors(path, design.words) for path in design.vectors])
    else:
        words = [word for word, count in counts.most_common(design.words) if count > 1]
        vectors = Vectors(words, 0.1 * torch.randn(len(words), _FRESH_VECTOR_SIZE).numpy())
    vocabulary = marisa_trie.Trie(vectors.words)
    table = torch.zeros(len(vocabulary) + 1, vectors.matrix.shape[1])
    table[[vocabulary[word] + 1 for word in vectors.words]] = torch.from_numpy(vectors.matrix)
    return vocabulary, table
