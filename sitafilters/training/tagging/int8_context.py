"""The tagger's BiLSTM and output layer as a graph that works on bytes."""

from torch import nn

from sitafilters.training.int8 import Int8Graph
from sitafilters.training.vectors.layers import BiLstm


def int8_context(readers: nn.ModuleList, output: nn.Linear, bound: float) -> bytes:
    """`bound` is the largest magnitude in the words' vectors."""
    graph = Int8Graph()
    layers = [graph.to_bytes("read0", "vectors", bound)]
    for depth, reader in enumerate(readers):
        assert isinstance(reader, BiLstm)
        layers += [
            graph.lstm(f"onward{depth}", f"read{depth}", reader.onward, bound=bound),
            f"mirrored{depth} = ReverseSequence(read{depth}, lengths)",
            graph.lstm(f"from_end{depth}", f"mirrored{depth}", reader.backward, bound=bound),
            f"backward{depth} = ReverseSequence(from_end{depth}, lengths)",
            f"read{depth + 1} = Concat <axis = 2> (onward{depth}, backward{depth})",
        ]
        bound = 1
    layers.append(graph.linear("scores", f"read{depth + 1}", output.weight, output.bias))
    signature = "(float[T, B, V] vectors, int64[B] lengths) => (float[T, B, L] scores)"
    return graph.serialized(f"context {signature} {{ {' '.join(layers)} }}")
