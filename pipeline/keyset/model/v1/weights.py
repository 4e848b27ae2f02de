"""The folder of weights that `keyset` and `fast` share."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from keyset.errors import KeysetError
from keyset.model.v1.network import Network
from keyset.model.v1.set_function import POINT_TERMS, Scalars
from keyset.model.v1.static import StaticVectors

VECTORS, NETWORK, SCALARS = "vectors.safetensors", "network.safetensors", "scalars.json"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Weights:
    static: StaticVectors
    network: Network
    scalars: Scalars


def load_weights(folder: Path, method: str, tokenizer: Tokenizer) -> Weights:
    try:
        stored = json.loads((folder / SCALARS).read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise KeysetError(f"{folder} was written by a later release of keyset. Upgrade keyset to read it.")
        scalars = Scalars.parse(stored[method], where=str(folder / SCALARS))
        if unknown := scalars.point.keys() - set(POINT_TERMS):
            raise KeysetError(f"{folder / SCALARS}: there is no term {min(unknown)!r}.")
        tensors = [each for name in (VECTORS, NETWORK) for each in load_file(folder / name).values()]
        numbers = [*scalars.point.values(), *scalars.agent, scalars.redundancy, scalars.coverage]
        if not all(np.isfinite(each).all() for each in [*tensors, np.array(numbers)]):
            raise KeysetError(f"{folder} is damaged: it holds values that are not numbers, such as NaN.")
        return Weights(StaticVectors(folder / VECTORS, tokenizer), Network.load(folder / NETWORK), scalars)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise KeysetError(f"{folder} does not hold keyset's weights: {error}") from error
