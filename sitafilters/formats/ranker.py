"""A small network that turns the evidence for a candidate into chances that it is right."""

from collections.abc import Sequence

import numpy as np

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder


class Ranker:
    """It reads the features that its manifest names, out of those that this release works out."""

    def __init__(
        self, folder: ModelFolder, file: str, known: Sequence[str], unnamed: Sequence[str] = ()
    ) -> None:
        """`unnamed` are the features of a folder from before they had names."""
        names = folder.settings.get("features", unnamed)
        self._hidden, self._hidden_bias, self._output, self._output_bias = map(
            np.array, folder.read_json(file)
        )
        if unknown := [name for name in names if name not in known]:
            raise SitaError(f"{folder.path}: the model needs the feature {unknown[0]}; upgrade sitafilters")
        if len(names) != len(self._hidden):
            raise SitaError(f"{folder.path}: the model's weights do not fit its features; train it again")
        self._columns = list(map(known.index, names))

    def chances(self, features: Sequence[Sequence[float]]) -> list[list[float]]:
        if not features:
            return []
        rows = np.array(features, dtype=np.float64)[:, self._columns]
        hidden = np.tanh(rows @ self._hidden + self._hidden_bias)
        chances = 1 / (1 + np.exp(-(hidden @ self._output + self._output_bias)))
        # The last digits of a matrix product depend on its size, and a line must not depend on its batch.
        return chances.round(9).tolist()  # type: ignore[no-any-return]
