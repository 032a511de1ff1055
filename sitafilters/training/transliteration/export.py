"""The network and its beam search as one ONNX graph, so that a batch costs a single call."""

from string import Template

import torch
from torch import Tensor

from sitafilters.training.int8 import Int8Graph
from sitafilters.training.transliteration.examples import OPTIONS
from sitafilters.training.transliteration.network import WRITER_SIZE, Network

# T sounds (T / 2 syllables), B words, W paths in the beam. `start` is 0 for one path and -inf for the rest.
# The layers that work on bytes go in at each $.
_GRAPH = Template("""
spell (int64[T, B] sounds, int64[B] kinds, float[B, W] start) => (int64[T, B, W] chunks, float[B, W] scores)
<int64[1] zero = {0}, int64[1] one = {1}, int64[1] two = {2}, int64[1] end = {1000000},
 int64[2] flat = {0, -1}, int64[4] halved = {0, 0, 2, -1}, int64 first = {0}, int64 stride = {1}>
{
    onsets = Slice(sounds, zero, end, zero, two)
    vowels = Slice(sounds, one, end, zero, two)
    onset_rows = Mul(onsets, vowel_count)
    syllable_rows = Add(onset_rows, vowels)
    syllable_vectors = Gather(syllable, syllable_rows)
    kind_vectors = Gather(kind, kinds)
    embedded = Add(syllable_vectors, kind_vectors)

    $by_syllable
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
        {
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
            $state_bytes
            parent_state = GatherND <batch_dims = 1> (state_bytes, parent_index)
            $recurred
            written = Gather(previous, chunk)
            next_memory = Add(recurred, written)
        }>

    width = Squeeze(beam)
    places = Range(first, width, stride)
    last_places = Expand(places, paths_shape)
    first_places, chunks = Scan(last_places, parents, steps) <
        num_scan_inputs = 2, scan_input_directions = [1, 1], scan_output_directions = [1],
        body = trace_back (int64[B, W] place, int64[B, W] came_from, int64[B, W] chosen)
            => (int64[B, W] earlier_place, int64[B, W] path_chunk)
        {
            earlier_place = GatherElements <axis = 1> (came_from, place)
            path_chunk = GatherElements <axis = 1> (chosen, place)
        }>
}
""")


@torch.no_grad()
def export(network: Network) -> bytes:
    graph = Int8Graph()
    tables = _tables(network)
    for name, table in tables.items():
        graph.constant(name, table)
    bound = (tables["syllable"][:, None] + tables["kind"]).abs().max().item()
    return graph.serialized(
        _GRAPH.substitute(
            by_syllable=_reader(graph, network, bound),
            state_bytes=graph.to_bytes("state_bytes", "state"),
            recurred=graph.linear("recurred", "parent_state", network.recur.weight),
        )
    )


def _reader(graph: Int8Graph, network: Network, bound: float) -> str:
    layers = [graph.to_bytes("read0", "embedded", bound)]
    for depth in range(network.reader.num_layers):
        layers += [
            graph.lstm(f"onward{depth}", f"read{depth}", network.reader, f"l{depth}", bound),
            graph.lstm(f"backward{depth}", f"read{depth}", network.reader, f"l{depth}_reverse", bound),
            f"read{depth + 1} = Concat <axis = 2> (onward{depth}, backward{depth})",
        ]
        bound = 1
    return " ".join([*layers, graph.linear("by_syllable", f"read{depth + 1}", network.to_sounds.weight)])


def _tables(network: Network) -> dict[str, Tensor]:
    rows = torch.arange(network.syllable.num_embeddings, device=network.options.device)
    return {
        "vowel_count": torch.tensor(network.vowel_count),
        "option_count": torch.tensor(OPTIONS),
        "writer_size": torch.tensor([WRITER_SIZE]),
        "syllable": network.embed(rows // network.vowel_count, rows % network.vowel_count),
        "kind": network.kind.weight,
        "current": network.current.weight,
        "previous": network.previous.weight,
        "options": network.options,
        "to_options": network.to_chunks.weight[network.options].transpose(1, 2),
        "prior": network.prior[:, None],
    }
