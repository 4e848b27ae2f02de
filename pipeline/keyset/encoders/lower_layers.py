"""A BERT's lowest layers as a graph of our own, with 8-bit products for the CPU."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from keyset.encoders.bert import Bert

# Without VNNI, an x86 CPU adds two products of a byte and a weight in 16 bits, which holds 2 * 255 * 64 and no more.
_LARGEST_WEIGHT = 64
_EPSILON = 1e-12  # of BERT's layer normalization
_RUNTIME_DOMAIN = "com.microsoft"
_OPERATOR_VERSIONS = {"": 17, _RUNTIME_DOMAIN: 1}
_FORMAT_VERSION = 8
_INPUT = "embedded"


def lower_layers(
    path: Path, layers: float, *, quantized: bool
) -> tuple[bytes, Callable[[np.ndarray], dict[str, np.ndarray]]]:
    """The graph, and a function from (sequences, pieces) of ids to its input.

    Half a layer is its attention, without the feed-forward part that is most of its cost.
    Run the graph as written: on a CPU, the normalization that ONNX Runtime would fuse is four times slower.
    A `quantized` product scales its input by the range of the whole batch, so give it one sequence at a time.
    """
    bert = Bert(path)
    pieces = bert.tensor("embeddings.word_embeddings.weight")
    first_segment = bert.tensor("embeddings.token_type_embeddings.weight")[0]
    places = bert.tensor("embeddings.position_embeddings.weight") + first_segment
    graph = _Builder(bert, pieces.shape[1], quantized).graph(layers)
    return graph, lambda ids: {_INPUT: pieces[ids] + places[: ids.shape[1]]}


class _Builder:
    """Each step adds its nodes, and returns the name of its result."""

    def __init__(self, bert: Bert, dimensions: int, quantized: bool) -> None:
        self._bert, self._dimensions, self._quantized = bert, dimensions, quantized
        self._head_size = bert.head_size()
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def graph(self, layers: float) -> bytes:
        states = self._normalized(_INPUT, "embeddings")
        for half in range(round(2 * layers)):
            step = self._feed_forward if half % 2 else self._attention
            states = step(states, f"encoder.layer.{half // 2}")
        source, result = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, ["sequences", "pieces", self._dimensions])
            for name in (_INPUT, states)
        )
        graph = helper.make_graph(self._nodes, "lower_layers", [source], [result], self._constants)
        versions = [helper.make_opsetid(*each) for each in _OPERATOR_VERSIONS.items()]
        return helper.make_model(graph, ir_version=_FORMAT_VERSION, opset_imports=versions).SerializeToString()

    def _attention(self, states: str, layer: str) -> str:
        def by_head(part: str, axes: list[int], factor: float = 1) -> str:
            rows = self._dense(states, f"{layer}.attention.self.{part}", factor)
            return self._node("Transpose", self._reshaped(rows, -1, self._head_size), perm=axes)

        queries = by_head("query", [0, 2, 1, 3], self._head_size**-0.5)
        shares = self._node("Softmax", self._node("MatMul", queries, by_head("key", [0, 2, 3, 1])))
        mixed = self._node("MatMul", shares, by_head("value", [0, 2, 1, 3]))
        joined = self._reshaped(self._node("Transpose", mixed, perm=[0, 2, 1, 3]), self._dimensions)
        return self._residual(states, joined, f"{layer}.attention.output")

    def _feed_forward(self, states: str, layer: str) -> str:
        widened = self._node("Gelu", self._dense(states, f"{layer}.intermediate.dense"), domain=_RUNTIME_DOMAIN)
        return self._residual(states, widened, f"{layer}.output")

    def _residual(self, states: str, change: str, name: str) -> str:
        return self._normalized(self._node("Add", self._dense(change, f"{name}.dense"), states), name)

    def _dense(self, rows: str, name: str, factor: float = 1) -> str:
        matrix, bias = self._bert.dense(name)
        if not self._quantized:
            return self._node("Add", self._node("MatMul", rows, matrix * factor), bias * factor)
        steps = np.maximum(np.abs(matrix).max(axis=0), 1e-9) / _LARGEST_WEIGHT
        rounded, no_zero_point = np.rint(matrix / steps).astype(np.int8), ""
        return self._node(
            "DynamicQuantizeMatMul", rows, rounded, steps * factor, no_zero_point, bias * factor, domain=_RUNTIME_DOMAIN
        )

    def _normalized(self, rows: str, name: str) -> str:
        weight, bias = (self._bert.tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self._node("LayerNormalization", rows, weight, bias, epsilon=_EPSILON)

    def _reshaped(self, rows: str, *sizes: int) -> str:
        """The first two axes stay."""
        return self._node("Reshape", rows, np.array([0, 0, *sizes], dtype=np.int64))

    def _node(self, operator: str, *inputs: str | np.ndarray, domain: str = "", **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], domain=domain, **attributes))
        return result

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
