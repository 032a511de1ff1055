"""Opens the ONNX graph of a model."""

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
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
