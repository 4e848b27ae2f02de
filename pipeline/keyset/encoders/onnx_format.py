"""Read and write as much of ONNX's file format as a BERT needs. The onnx package takes most of a second to import.

A file is a protocol buffer, and the numbers of its fields are those of onnx.proto.
"""

import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

_VARINT, _FIXED_64, _DELIMITED, _FIXED_32 = 0, 1, 2, 5
_FLOAT, _INT8, _INT64 = 1, 3, 7
_TYPES: dict[int, np.dtype] = {_FLOAT: np.dtype("<f4"), _INT8: np.dtype("i1"), _INT64: np.dtype("<i8")}
_FLOAT_ATTRIBUTE, _INTEGERS_ATTRIBUTE = 1, 7
_FORMAT_VERSION = 8


@dataclass(frozen=True)
class Node:
    """`attributes` are written, but not read."""

    operator: str
    inputs: Sequence[str]
    outputs: Sequence[str]
    domain: str = ""
    attributes: Mapping[str, float | list[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Graph:
    nodes: list[Node] = field(default_factory=list)
    constants: dict[str, np.ndarray] = field(default_factory=dict)


def read_graph(path: Path) -> Graph:
    """The constants are views of the file, so only those that are used are read. Those of other types are left out."""
    model = _fields(np.memmap(path, mode="r").data)
    if not model[7]:
        raise ValueError("it holds no graph")
    stored, graph = _fields(model[7][0]), Graph()
    tensors = {_texts(each[8])[0]: each for each in map(_fields, stored[5])}
    for node in map(_fields, stored[1]):
        operator, outputs = _texts(node[4])[0], _texts(node[2])
        if operator == "Constant":
            for value in _fields(node[5][0])[5]:
                tensors[outputs[0]] = _fields(value)
        else:
            graph.nodes.append(Node(operator, _texts(node[1]), outputs))
    for name, tensor in tensors.items():
        shape, (kind,), values = tensor[1], tensor[2], tensor[9] or tensor[4]
        if kind in _TYPES and values:
            graph.constants[name] = np.frombuffer(values[0], _TYPES[kind]).reshape(shape)
    return graph


def serialized(graph: Graph, source: str, shape: Sequence[int | str], versions: Mapping[str, int]) -> bytes:
    """A model from `source` to the last node's output, both floats of one `shape`. `versions` are by domain."""
    axes = _message(*((1, _message((2 if isinstance(size, str) else 1, size))) for size in shape))
    floats = _message((1, _message((1, _FLOAT), (2, axes))))
    body = _message(
        *((1, _node(node)) for node in graph.nodes),
        (2, "graph"),
        *((5, _tensor(name, values)) for name, values in graph.constants.items()),
        (11, _message((1, source), (2, floats))),
        (12, _message((1, graph.nodes[-1].outputs[0]), (2, floats))),
    )
    imports = ((8, _message((1, domain), (2, version))) for domain, version in versions.items())
    return _message((1, _FORMAT_VERSION), (7, body), *imports)


def _node(node: Node) -> bytes:
    return _message(
        *((1, name) for name in node.inputs),
        *((2, name) for name in node.outputs),
        (4, node.operator),
        *((5, _attribute(name, value)) for name, value in node.attributes.items()),
        (7, node.domain),
    )


def _attribute(name: str, value: float | list[int]) -> bytes:
    if isinstance(value, list):
        return _message((1, name), *((8, each) for each in value), (20, _INTEGERS_ATTRIBUTE))
    return _message((1, name), (2, float(value)), (20, _FLOAT_ATTRIBUTE))


def _tensor(name: str, values: np.ndarray) -> bytes:
    kind = {dtype: number for number, dtype in _TYPES.items()}[values.dtype]
    return _message(*((1, size) for size in values.shape), (2, kind), (8, name), (9, values.tobytes()))


def _message(*fields: tuple[int, int | float | str | bytes]) -> bytes:
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_varint(number << 3 | _VARINT), _varint(value)]
        elif isinstance(value, float):
            parts += [_varint(number << 3 | _FIXED_32), struct.pack("<f", value)]
        else:
            content = value.encode() if isinstance(value, str) else value
            parts += [_varint(number << 3 | _DELIMITED), _varint(len(content)), content]
    return b"".join(parts)


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _varint(value >> 7)


def _fields(message: memoryview) -> defaultdict[int, list[Any]]:
    """By number, a field's values: integers, or views of bytes."""
    fields: defaultdict[int, list[Any]] = defaultdict(list)
    at = 0
    while at < len(message):
        key, at = _read_varint(message, at)
        number, encoding = divmod(key, 8)
        if encoding == _VARINT:
            value, at = _read_varint(message, at)
            fields[number].append(value)
            continue
        if encoding == _DELIMITED:
            size, at = _read_varint(message, at)
        else:
            size = {_FIXED_32: 4, _FIXED_64: 8}.get(encoding, len(message))
        if not number or at + size > len(message):
            raise ValueError("it is damaged or cut short")
        fields[number].append(message[at : at + size])
        at += size
    return fields


def _read_varint(message: memoryview, start: int) -> tuple[int, int]:
    """The value, and where it ends."""
    value = 0
    for place, byte in enumerate(message[start : start + 10]):
        value |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return value, start + place + 1
    raise ValueError("it is damaged or cut short")


def _texts(values: Sequence[memoryview]) -> list[str]:
    return [str(each, "utf-8") for each in values]
