"""The network and its beam search as one ONNX graph, so that a batch costs a single call."""

import numpy as np
import onnx
import torch
from torch import Tensor

from sitafilters.training.transliteration.examples import OPTIONS
from sitafilters.training.transliteration.network import WRITER_SIZE, Network

# T sounds (T / 2 syllables), B words, W paths in the beam. `start` is 0 for one path and -inf for the rest.
_GRAPH = f"""
<ir_version: 8, opset_import: ["" : 17]>
spell (int64[T, B] sounds, int64[B] kinds, float[B, W] start) => (int64[T, B, W] chunks, float[B, W] scores)
<int64[1] zero = {{0}}, int64[1] one = {{1}}, int64[1] two = {{2}}, int64[1] end = {{1000000}},
 int64[3] merged = {{0, 0, -1}}, int64[2] flat = {{0, -1}}, int64[4] halved = {{0, 0, 2, -1}},
 int64[1] writer_size = {{{WRITER_SIZE}}}, int64 option_count = {{{OPTIONS}}},
 int64 first = {{0}}, int64 stride = {{1}}>
{{
    onsets = Slice(sounds, zero, end, zero, two)
    vowels = Slice(sounds, one, end, zero, two)
    onset_rows = Mul(onsets, vowel_count)
    syllable_rows = Add(onset_rows, vowels)
    syllable_vectors = Gather(syllable, syllable_rows)
    kind_vectors = Gather(kind, kinds)
    embedded = Add(syllable_vectors, kind_vectors)

    lower = LSTM <direction = "bidirectional"> (embedded, input0, state0, bias0)
    lower_by_word = Transpose <perm = [0, 2, 1, 3]> (lower)
    middle = Reshape(lower_by_word, merged)
    upper = LSTM <direction = "bidirectional"> (middle, input1, state1, bias1)
    upper_by_word = Transpose <perm = [0, 2, 1, 3]> (upper)
    read = Reshape(upper_by_word, merged)

    by_syllable = MatMul(read, to_sounds)
    halves = Reshape(by_syllable, halved)
    halves_in_order = Transpose <perm = [0, 2, 1, 3]> (halves)
    current_vectors = Gather(current, sounds)
    context_shape = Shape(current_vectors)
    by_sound = Reshape(halves_in_order, context_shape)
    contexts = Add(by_sound, current_vectors)

    paths_shape = Shape(start)
    beam = Slice(paths_shape, one, two)
    memory_shape = Concat <axis = 0> (paths_shape, writer_size)
    no_memory = ConstantOfShape(memory_shape)
    last_memory, scores, parents, steps = Scan(no_memory, start, contexts, sounds) <
        num_scan_inputs = 2,
        body = extend (float[B, W, H] memory, float[B, W] so_far, float[B, H] context, int64[B] sound)
            => (float[B, W, H] next_memory, float[B, W] kept, int64[B, W] parent, int64[B, W] chunk)
        {{
            shared = Unsqueeze(context, one)
            summed = Add(memory, shared)
            state = Tanh(summed)
            option_vectors = Gather(to_options, sound)
            fits = MatMul(state, option_vectors)
            priors = Gather(prior, sound)
            option_scores = Add(fits, priors)
            option_logs = LogSoftmax(option_scores)
            path_logs = Unsqueeze(so_far, two)
            extended = Add(option_logs, path_logs)
            candidates = Reshape(extended, flat)
            kept, best = TopK(candidates, beam)
            parent = Div(best, option_count)
            option = Mod(best, option_count)
            offered = Gather(options, sound)
            chunk = GatherElements <axis = 1> (offered, option)
            parent_index = Unsqueeze(parent, two)
            parent_state = GatherND <batch_dims = 1> (state, parent_index)
            recurred = MatMul(parent_state, recur)
            written = Gather(previous, chunk)
            next_memory = Add(recurred, written)
        }}>

    width = Squeeze(beam)
    places = Range(first, width, stride)
    last_places = Expand(places, paths_shape)
    first_places, chunks = Scan(last_places, parents, steps) <
        num_scan_inputs = 2, scan_input_directions = [1, 1], scan_output_directions = [1],
        body = trace_back (int64[B, W] place, int64[B, W] came_from, int64[B, W] chosen)
            => (int64[B, W] earlier_place, int64[B, W] path_chunk)
        {{
            earlier_place = GatherElements <axis = 1> (came_from, place)
            path_chunk = GatherElements <axis = 1> (chosen, place)
        }}>
}}
"""


@torch.no_grad()
def export(network: Network) -> bytes:
    """The graph with its weights, stored in half precision and widened when it is opened."""
    model = onnx.parser.parse_model(_GRAPH)
    for node in model.graph.node:
        if node.op_type == "LSTM":
            node.attribute.append(onnx.helper.make_attribute("hidden_size", network.reader.hidden_size))
    for name, tensor in _weights(network).items():
        array = tensor.cpu().numpy()
        if tensor.is_floating_point():
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [f"{name}.half"], [name], to=1))
            name, array = f"{name}.half", array.astype(np.float16)
        model.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
    content: bytes = model.SerializeToString()
    return content


def _weights(network: Network) -> dict[str, Tensor]:
    rows = torch.arange(network.syllable.num_embeddings, device=network.options.device)
    weights = {
        "vowel_count": torch.tensor(network.vowel_count),
        "syllable": network.embed(rows // network.vowel_count, rows % network.vowel_count),
        "kind": network.kind.weight,
        "to_sounds": network.to_sounds.weight.T,
        "current": network.current.weight,
        "previous": network.previous.weight,
        "recur": network.recur.weight.T,
        "options": network.options,
        "to_options": network.to_chunks.weight[network.options].transpose(1, 2),
        "prior": network.prior[:, None],
    }
    for layer in range(network.reader.num_layers):
        weights[f"input{layer}"] = _gates(network, f"weight_ih_l{layer}")
        weights[f"state{layer}"] = _gates(network, f"weight_hh_l{layer}")
        weights[f"bias{layer}"] = torch.cat(
            [_gates(network, f"bias_{of}_l{layer}") for of in ("ih", "hh")], 1
        )
    return {name: tensor.detach() for name, tensor in weights.items()}


def _gates(network: Network, name: str) -> Tensor:
    """Both directions of an LSTM parameter, with the gates in ONNX's order rather than torch's."""
    both = torch.stack([network.reader.get_parameter(name + way) for way in ("", "_reverse")])
    return torch.unflatten(both, 1, (4, -1))[:, [0, 3, 1, 2]].flatten(1, 2)
