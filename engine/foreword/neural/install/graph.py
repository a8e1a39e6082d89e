"""Writes a Llama decoder as an ONNX graph with 8-bit weights, straight from its safetensors.

The graph reads new `tokens`, adds their keys and values to the cache, and gives the `logits` of
the token after the last. `length` counts the cached tokens and the new ones together.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from foreword.arrays import Floats
from foreword.neural.architecture import BLOCK, Architecture
from foreword.neural.installed import GRAPH, POSITIONS, WEIGHTS, cache_names

MICROSOFT = "com.microsoft"
ZERO_POINT = 128
INT8_ARITHMETIC = 4
# Windows maps files only at multiples of this.
ALIGNMENT = 1 << 16


def write_graph(
    architecture: Architecture, safetensors: Path, folder: Path, layer_done: Callable[[], None]
) -> None:
    # Importing onnx has taught numpy the bfloat16 type, in which the weights come.
    with safe_open(safetensors, "numpy") as tensors, (folder / WEIGHTS).open("wb") as weights:
        decoder = Transformer(
            architecture, lambda name: tensors.get_tensor(f"model.{name}.weight"), Graph(weights)
        )
        onnx.save(decoder.build(layer_done), folder / GRAPH)


def quantize(matrix: NDArray[Any]) -> tuple[NDArray[np.uint8], Floats]:
    blocks = matrix.astype(np.float32).reshape(len(matrix), -1, BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2), 1e-12) / np.float32(127)
    blocks /= scales[:, :, None]
    blocks += ZERO_POINT
    return np.rint(blocks, out=blocks).astype(np.uint8), scales


class Graph:
    """Collects nodes. Large constants go to a file, so that no step holds all of them twice."""

    def __init__(self, weights: BinaryIO) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights = weights

    def node(self, operator: str, *inputs: str, outputs: tuple[str, ...] = (), **more: Any) -> str:
        """Returns the name of the first output; `outputs` names those after it."""
        first = f"{operator}.{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [first, *outputs], **more))
        return first

    def constant(self, values: NDArray[Any]) -> str:
        tensor = numpy_helper.from_array(values, f"constant.{len(self.constants)}")
        if values.nbytes > ALIGNMENT:
            offset = self._weights.seek(-self._weights.tell() % ALIGNMENT, 1)
            self._weights.write(tensor.raw_data)
            onnx.external_data_helper.set_external_data(tensor, WEIGHTS, offset, values.nbytes)
            tensor.ClearField("raw_data")
        self.constants.append(tensor)
        return tensor.name


class Transformer:
    def __init__(
        self, shape: Architecture, weight: Callable[[str], NDArray[Any]], graph: Graph
    ) -> None:
        self._shape = shape
        self._weight = weight
        self._graph = graph
        self._node = graph.node
        self._constant = graph.constant

    def build(self, layer_done: Callable[[], None]) -> onnx.ModelProto:
        embedding = quantize(self._weight("embed_tokens"))
        hidden = self._embed(*embedding)
        positions = self._positions()
        for layer in range(self._shape.num_hidden_layers):
            hidden = self._node("Add", hidden, self._attention(hidden, layer, positions))
            hidden = self._node("Add", hidden, self._feed_forward(hidden, layer))
            layer_done()
        last = self._node("Gather", hidden, self._constant(np.array([-1])), axis=1)
        logits = self._multiply(self._normalize(last, "norm"), *embedding)
        self._graph.nodes.append(helper.make_node("Identity", [logits], ["logits"]))
        return self._model()

    def _embed(self, blocks: NDArray[np.uint8], scales: Floats) -> str:
        rows = self._node("Gather", self._constant(blocks), "tokens")
        rows = self._node("Cast", rows, to=TensorProto.FLOAT)
        rows = self._node("Sub", rows, self._constant(np.array(ZERO_POINT, np.float32)))
        row_scales = self._node("Gather", self._constant(scales[:, :, None]), "tokens")
        rows = self._node("Mul", rows, row_scales)
        return self._node("Reshape", rows, self._constant(np.array([0, 0, -1])))

    def _positions(self) -> tuple[str, ...]:
        """The attention operator's inputs that every layer shares."""
        size = self._shape.head_size
        frequencies = self._shape.rotary_base ** (-np.arange(0, size, 2) / size)
        angles = np.outer(np.arange(POSITIONS), frequencies)
        last = self._node("Sub", "length", self._constant(np.array([1], np.int32)))
        cosines, sines = (self._constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin))
        return last, "length", cosines, sines

    def _attention(self, hidden: str, layer: int, positions: tuple[str, ...]) -> str:
        name = f"layers.{layer}.self_attn"
        normal = self._normalize(hidden, f"layers.{layer}.input_layernorm")
        packed = self._project(normal, f"{name}.q_proj", f"{name}.k_proj", f"{name}.v_proj")
        past, present = zip(*cache_names(layer), strict=True)
        attended = self._node(
            "GroupQueryAttention",
            *(packed, "", "", *past, *positions),
            outputs=present,
            domain=MICROSOFT,
            num_heads=self._shape.num_attention_heads,
            kv_num_heads=self._shape.num_key_value_heads,
            do_rotary=1,
        )
        return self._project(attended, f"{name}.o_proj")

    def _feed_forward(self, hidden: str, layer: int) -> str:
        name = f"layers.{layer}.mlp"
        normal = self._normalize(hidden, f"layers.{layer}.post_attention_layernorm")
        gate = self._project(normal, f"{name}.gate_proj")
        gate = self._node("Mul", gate, self._node("Sigmoid", gate))
        gated = self._node("Mul", gate, self._project(normal, f"{name}.up_proj"))
        return self._project(gated, f"{name}.down_proj")

    def _normalize(self, hidden: str, name: str) -> str:
        gains = self._constant(self._weight(name).astype(np.float32))
        return self._node(
            "SimplifiedLayerNormalization", hidden, gains, epsilon=self._shape.rms_norm_eps
        )

    def _project(self, hidden: str, *names: str) -> str:
        return self._multiply(hidden, *quantize(np.concatenate([*map(self._weight, names)])))

    def _multiply(self, hidden: str, blocks: NDArray[np.uint8], scales: Floats) -> str:
        return self._node(
            "MatMulNBits",
            *(hidden, self._constant(blocks), self._constant(scales)),
            domain=MICROSOFT,
            N=len(blocks),
            K=blocks[0].size,
            bits=8,
            block_size=BLOCK,
            accuracy_level=INT8_ARITHMETIC,
        )

    def _model(self) -> onnx.ModelProto:
        declare = helper.make_tensor_value_info
        inputs = [
            declare("tokens", TensorProto.INT64, [1, "new"]),
            declare("length", TensorProto.INT32, [1]),
        ]
        outputs = [declare("logits", TensorProto.FLOAT, [1, 1, self._shape.vocab_size])]
        cache = (1, self._shape.num_key_value_heads, "capacity", self._shape.head_size)
        for layer in range(self._shape.num_hidden_layers):
            for past, present in cache_names(layer):
                inputs.append(declare(past, TensorProto.FLOAT, cache))
                outputs.append(declare(present, TensorProto.FLOAT, cache))
        graph = helper.make_graph(
            self._graph.nodes, "decoder", inputs, outputs, self._graph.constants
        )
        versions = [helper.make_opsetid("", 21), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=10)
