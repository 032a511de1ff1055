"""ONNX graphs, run so that a row's result does not depend on the rest of its batch."""

from collections.abc import Iterator

import numpy as np

from sitafilters.formats.graph import open_graph
from sitafilters.tagging.viterbi import Floats, Integers


class Graph:
    def __init__(self, content: bytes, weights: dict[str, bytes] | None = None) -> None:
        self._session = open_graph(content, weights)

    def __call__(self, **inputs: Floats | Integers) -> Floats:
        output: Floats = self._session.run(None, inputs)[0]
        return output


def similar_lengths(lengths: Integers, cells: int) -> Iterator[Integers]:
    """Batches of row numbers that fill about `cells` places when padded.

    A lone row comes twice: a matrix of one row takes another kernel, which rounds differently.
    """
    order = np.argsort(-lengths, kind="stable")
    start = 0
    while start < len(order):
        batch = order[start : start + max(2, cells // lengths[order[start]])]
        yield batch if len(batch) > 1 else batch.repeat(2)
        start += len(batch)
