"""ONNX graphs whose matrix products run on bytes, at about twice the speed of floats.

Every scale is fixed here and sums of integers are exact, so a row's result does not depend on its batch.
That rules out onnxruntime's own quantized LSTM, which scales by the largest value in the batch.
"""

import onnx
import torch
from torch import Tensor, nn

_STEPS = 127  # on each side of zero
_ZERO = 128
# Processors without VNNI add two products in 16 bits, which weights of a full byte would overflow.
_WEIGHT_STEPS = 63
_GATES = {"input": "Sigmoid", "forget": "Sigmoid", "news": "Tanh", "output": "Sigmoid"}  # in torch's order


class Int8Graph:
    """Collects a graph's weights. Each layer is returned as the ONNX text that sets `out`.

    A byte stands for a number from -1 to 1. Larger values are divided by a `bound`, and cut off beyond it.
    """

    def __init__(self) -> None:
        self._constants: dict[str, Tensor] = {}

    def constant(self, name: str, tensor: Tensor) -> str:
        self._constants[name] = tensor
        return name

    def to_bytes(self, out: str, floats: str, bound: float = 1) -> str:
        step = self.constant(f"{out}_step", torch.tensor(bound / _STEPS))
        return f"{out} = QuantizeLinear({floats}, {step}, byte_zero)"

    def linear(self, out: str, rows: str, weight: Tensor, bias: Tensor | None = None) -> str:
        """Bytes in, floats out. `weight` has a row for each output, as in torch."""
        steps = weight.abs().amax(dim=1).clamp(min=1e-8) / _WEIGHT_STEPS
        self.constant(f"{out}_weight", (weight.T / steps).round().to(torch.int8))
        self.constant(f"{out}_steps", steps)
        offsets = '""' if bias is None else self.constant(f"{out}_bias", bias)
        return f"""{out} = com.microsoft.MatMulIntegerToFloat(
            {rows}, {out}_weight, byte_step, {out}_steps, byte_zero, "", {offsets})"""

    def lstm(self, out: str, sequences: str, lstm: nn.LSTM, layer: str = "l0", bound: float = 1) -> str:
        """Bytes in and out, as [step, sequence, unit]. `layer` is torch's name for it, such as l1_reverse."""
        by_input, by_state, *biases = (
            lstm.get_parameter(f"{part}_{layer}") for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        weights = torch.cat([by_input * bound, by_state], dim=1).chunk(len(_GATES))
        offsets = torch.add(*biases).chunk(len(_GATES))
        gates = "\n".join(
            f"{self.linear(f'{out}_{gate}', 'seen', weight, bias)} {gate}_gate = {function}({out}_{gate})"
            for (gate, function), weight, bias in zip(_GATES.items(), weights, offsets, strict=True)
        )
        units = self.constant(f"{out}_units", torch.tensor([lstm.hidden_size]))
        backwards = int(layer.endswith("reverse"))
        return f"""
        {out}_count = Shape <start = 1, end = 2> ({sequences})
        {out}_shape = Concat <axis = 0> ({out}_count, {units})
        {out}_first_state = Expand(byte_zero, {out}_shape)
        {out}_first_cell = ConstantOfShape({out}_shape)
        {out}_last_state, {out}_last_cell, {out} = Scan({out}_first_state, {out}_first_cell, {sequences}) <
            num_scan_inputs = 1,
            scan_input_directions = [{backwards}], scan_output_directions = [{backwards}],
            body = step (uint8[B, H] hidden, float[B, H] cell, uint8[B, I] item)
                => (uint8[B, H] next_hidden, float[B, H] next_cell, uint8[B, H] step_result)
            {{
                seen = Concat <axis = 1> (item, hidden)
                {gates}
                retained = Mul(forget_gate, cell)
                added = Mul(input_gate, news_gate)
                next_cell = Add(retained, added)
                squashed = Tanh(next_cell)
                shown = Mul(output_gate, squashed)
                next_hidden = QuantizeLinear(shown, byte_step, byte_zero)
                step_result = Identity(next_hidden)
            }}>"""

    def serialized(self, text: str) -> bytes:
        model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]> {text}')
        self.constant("byte_step", torch.tensor(1 / _STEPS))
        self.constant("byte_zero", torch.tensor(_ZERO, dtype=torch.uint8))
        for name, tensor in self._constants.items():
            model.graph.initializer.append(onnx.numpy_helper.from_array(tensor.numpy(force=True), name))
        content: bytes = model.SerializeToString()
        return content
