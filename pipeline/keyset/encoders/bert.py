"""A BERT's weights, found in the graph that it was exported as."""

from pathlib import Path

import numpy as np
import onnx

_PLAIN_TYPES = (onnx.TensorProto.FLOAT, onnx.TensorProto.INT64)


class Bert:
    """Weights go by their names in the transformers library, such as `encoder.layer.0.output.dense`."""

    def __init__(self, path: Path) -> None:
        graph = onnx.load(path).graph
        self._nodes = graph.node
        self._constants = {tensor.name: tensor for tensor in graph.initializer}
        self._constants |= {node.output[0]: node.attribute[0].t for node in graph.node if node.op_type == "Constant"}
        self._maker = {name: node for node in graph.node if node.input for name in node.output}
        self._reader = {name: node for node in graph.node for name in node.input}

    def tensor(self, name: str) -> np.ndarray:
        return onnx.numpy_helper.to_array(self._constants[self._stored_name(name)])

    def dense(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The matrix, (inputs, outputs), and the bias. An export names only the bias, which is added to the product."""
        bias = self._stored_name(f"{name}.bias")
        product = next(self._maker[each] for each in self._reader[bias].input if each != bias)
        if product.op_type != "MatMul":
            raise ValueError(f"its {name} is not a plain product in full precision")
        return self.tensor(product.input[1]), self.tensor(bias)

    def head_size(self) -> int:
        """The last of the four sizes to which attention reshapes its inputs."""
        for name in (node.input[3] for node in self._nodes if node.op_type == "Concat" and len(node.input) == 4):
            source = self._maker[name].input[0] if name in self._maker else name  # older exports unsqueeze a scalar
            if source in self._constants and (size := self.tensor(source).item()) > 1:
                return size
        raise ValueError("it is not a plain export of a BERT: no attention heads were found")

    def _stored_name(self, name: str) -> str:
        """Some exports put the model's own name first."""
        for each, tensor in self._constants.items():
            if (each == name or each.endswith(f".{name}")) and tensor.data_type in _PLAIN_TYPES:
                return each
        raise ValueError(f"it is not a BERT with {name} in full precision")
