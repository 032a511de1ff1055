"""A Hugging Face encoder with a CRF head."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnx
import safetensors.torch
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.tagging.pieces import PieceCutter
from sitafilters.tagging.transformer import GRAPH, GRAPH_WEIGHTS, TOKENIZER
from sitafilters.training.tagging.network import Network, export_graph
from sitafilters.training.tagging.settings import Design
from sitafilters.training.vectors.elmo import WEIGHTS

_CONFIG = "encoder.json"
_HEAD_LEARNING_RATE = 5e-4


def load_encoder(name: str, depth: float = 1) -> tuple[PreTrainedModel, str]:
    """The encoder, cut to this share of its layers, and its tokenizer's JSON."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str()
        config = AutoConfig.from_pretrained(name)
        config.num_hidden_layers = math.ceil(depth * config.num_hidden_layers)
        return AutoModel.from_pretrained(name, config=config, dtype=torch.float32), tokenizer
    except (OSError, ValueError, AttributeError) as error:
        raise SitaError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error


def fitting_window(encoder: PreTrainedModel, wanted: int) -> int:
    # RoBERTa's positions start at 2.
    return min(wanted, getattr(encoder.config, "max_position_embeddings", 10**6) - 2)


class EncoderGraph(nn.Module):
    def __init__(self, encoder: PreTrainedModel, labels: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Sequential(nn.Dropout(0.1), nn.Linear(encoder.config.hidden_size, labels))

    def forward(self, pieces: Tensor, attention: Tensor, firsts: Tensor) -> Tensor:
        # A processor trains faster in bfloat16 only if it has instructions for that.
        halved = pieces.is_cuda or (self.training and torch.cpu._is_avx512_bf16_supported())
        with torch.autocast("cuda" if pieces.is_cuda else "cpu", torch.bfloat16, enabled=halved):
            states = self.encoder(input_ids=pieces, attention_mask=attention).last_hidden_state
        scores: Tensor = self.head(states.flatten(0, 1).index_select(0, firsts).float())
        return scores


class TransformerNetwork(Network):
    def __init__(
        self, labels: Sequence[str], encoder: PreTrainedModel, tokenizer: str, design: Design
    ) -> None:
        super().__init__(labels)
        # Most pieces never occur in training, and would be left behind if the others moved.
        encoder.get_input_embeddings().requires_grad_(False)
        self.graph = EncoderGraph(encoder, len(labels))
        self._tokenizer, self._onnx = tokenizer, design.onnx
        self._window = fitting_window(encoder, design.window)
        self._cutter = PieceCutter(tokenizer, self._window)

    @classmethod
    def pretrained(cls, labels: Sequence[str], design: Design) -> "TransformerNetwork":
        return cls(labels, *load_encoder(design.encoder), design)

    @classmethod
    def load(cls, folder: ModelFolder, device: torch.device) -> "TransformerNetwork":
        design = Design(window=folder.settings["window"])
        with device:
            encoder = AutoModel.from_config(AutoConfig.for_model(**folder.read_json(_CONFIG)))
        network = cls(folder.labels, encoder, folder.read_bytes(TOKENIZER).decode(), design)
        network.load_state_dict(safetensors.torch.load(folder.read_bytes(WEIGHTS)))
        return network.to(device).eval()

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        scores = self.graph(*self._inputs(sentences).values())
        return nn.utils.rnn.pad_sequence(scores.split(list(map(len, sentences))))

    def groups(self, learning_rate: float) -> list[dict[str, Any]]:
        encoder = [weights for weights in self.graph.encoder.parameters() if weights.requires_grad]
        return [
            {"params": encoder, "lr": learning_rate},
            {"params": self.graph.head.parameters(), "lr": _HEAD_LEARNING_RATE},
        ]

    def export(self) -> tuple[dict[str, bytes], dict[str, Any]]:
        self.cpu().eval()
        config = self.graph.encoder.config.to_dict() | {"_name_or_path": ""}
        files = {
            WEIGHTS: safetensors.torch.save(self.state_dict()),
            TOKENIZER: self._tokenizer.encode(),
            _CONFIG: json.dumps(config).encode(),
        }
        return files | (self._onnx_files() if self._onnx else {}), {"window": self._window}

    def _inputs(self, sentences: Sequence[Sequence[str]]) -> dict[str, Tensor]:
        windows = self._cutter.windows(sentences)._asdict()
        return {name: torch.from_numpy(array).to(self.device) for name, array in windows.items()}

    def _onnx_files(self) -> dict[str, bytes]:
        # The example has padding, or the trace would leave out the attention mask.
        inputs = self._inputs([["one", "more", "example"], ["two"]])
        with TemporaryDirectory() as name:
            export_graph(self.graph, inputs, 2, f"{name}/traced.onnx")
            # The weights go in a file of their own, as a graph may not exceed 2 GB.
            traced = onnx.load(f"{name}/traced.onnx")
            onnx.save(traced, f"{name}/{GRAPH}", save_as_external_data=True, location=GRAPH_WEIGHTS)
            return {file: Path(name, file).read_bytes() for file in (GRAPH, GRAPH_WEIGHTS)}
