"""A BERT's weights, found in the graph that it was exported as."""

from pathlib import Path

import numpy as np

from keyset.encoders.onnx_format import read_graph


class Bert:
    """Weights go by their names in the transformers library, such as `encoder.layer.0.output.dense`."""

    def __init__(self, path: Path) -> None:
        graph = read_graph(path)
        self._nodes, self._constants = graph.nodes, graph.constants
        self._maker = {name: node for node in graph.nodes for name in node.outputs}
        self._reader = {name: node for node in graph.nodes for name in node.inputs}

    def tensor(self, name: str) -> np.ndarray:
        """A view of the file."""
        return self._constants[self._stored_name(name)]

    def dense(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The matrix, (inputs, outputs), and the bias. An export names only the bias, which is added to the product."""
        bias = self._stored_name(f"{name}.bias")
        product = next(self._maker[each] for each in self._reader[bias].inputs if each != bias)
        if product.operator != "MatMul":
            raise ValueError(f"its {name} is not a plain product in full precision")
        return self.tensor(product.inputs[1]), self.tensor(bias)

    def head_size(self) -> int:
        """The last of the four sizes to which attention reshapes its inputs."""
        for name in (node.inputs[3] for node in self._nodes if node.operator == "Concat" and len(node.inputs) == 4):
            source = self._maker[name].inputs[0] if name in self._maker else name  # older exports unsqueeze a scalar
            if source in self._constants and (size := self._constants[source].item()) > 1:
                return size
        raise ValueError("it is not a plain export of a BERT: no attention heads were found")

    def _stored_name(self, name: str) -> str:
        """Some exports put the model's own name first."""
        for each in self._constants:
            if each == name or each.endswith(f".{name}"):
                return each
        raise ValueError(f"it is not a BERT with {name} in full precision")
