"""Opens the ONNX graph of a model."""

import os

# Otherwise the import starts a thread that reports to Microsoft, and that makes forking unsafe.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


def open_graph(content: bytes, weights: dict[str, bytes] | None = None) -> onnxruntime.InferenceSession:
    """`weights` holds the files, by name, of a graph too large to hold its own."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A pipe's filters already run side by side.
    options.enable_mem_pattern = False  # It would keep a plan for every shape of batch.
    if weights:
        buffers = list(weights.values())
        options.add_external_initializers_from_files_in_memory(
            list(weights), buffers, list(map(len, buffers))
        )
    else:
        # A small graph gains nothing from the higher levels, which double the time to open it.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
