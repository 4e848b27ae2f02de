"""A network's arrays on disk."""

from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from keyset.errors import KeysetError

Network = dict[str, np.ndarray]


def load_network(path: Path) -> Network:
    try:
        network = load_file(path)
    except (OSError, SafetensorError) as error:
        raise KeysetError(f"{path} does not hold a network: {error}") from error
    if broken := [name for name, values in network.items() if not np.isfinite(values).all()]:
        raise KeysetError(f"{path} is damaged: {broken[0]} holds values that are not numbers, such as NaN.")
    return network


def save_network(network: Network, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(save({name: np.ascontiguousarray(values) for name, values in network.items()}))
