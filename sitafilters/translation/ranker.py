"""A small network that turns the evidence for a candidate into the chance that it is right."""

from typing import NamedTuple

import numpy as np

from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.text.scripts import Language

KIND = "ranker"
FILE = "layers.json"


class Chance(NamedTuple):
    """That a reference translation would have the candidate."""

    form: float  # letter for letter
    stem: float  # in any form


class Ranker:
    def __init__(self, source: Language) -> None:
        layers = ModelFolder(shipped(f"ranker-{source}"), KIND).read_json(FILE)
        self._hidden, self._hidden_bias, self._output, self._output_bias = map(np.array, layers)

    def chances(self, features: list[list[float]]) -> list[Chance]:
        hidden = np.tanh(np.array(features, dtype=np.float64) @ self._hidden + self._hidden_bias)
        outputs = 1 / (1 + np.exp(-(hidden @ self._output + self._output_bias)))
        return [Chance(*row) for row in outputs.tolist()]
