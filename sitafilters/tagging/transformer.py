"""An exported transformer tagger as it runs."""

from collections.abc import Sequence

import numpy as np

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.tagging.graph import Graph
from sitafilters.tagging.pieces import PieceCutter
from sitafilters.tagging.viterbi import Floats, Integers

GRAPH = "encoder.onnx"
GRAPH_WEIGHTS = "encoder.weights"
TOKENIZER = "tokenizer.json"


class TransformerScorer:
    def __init__(self, folder: ModelFolder) -> None:
        if GRAPH not in folder.files:
            raise SitaError(f"{folder.path}: the model was trained with --no-onnx, so it can only teach")
        self._cutter = PieceCutter(folder.read_bytes(TOKENIZER).decode(), folder.settings["window"])
        self._graph = Graph(folder.read_bytes(GRAPH), {GRAPH_WEIGHTS: folder.read_bytes(GRAPH_WEIGHTS)})

    def emissions(self, sentences: Sequence[Sequence[str]], lengths: Integers) -> Floats:
        # One sentence at a time, since padding would change how attention rounds.
        return np.concatenate([self._graph(**self._cutter.windows([one])._asdict()) for one in sentences])
