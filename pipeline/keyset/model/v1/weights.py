"""The folder of weights that `keyset` and `fast` share."""

import json
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError
from tokenizers import Tokenizer

from keyset.encoders.static import StaticVectors
from keyset.errors import KeysetError
from keyset.model.v1.network import Network
from keyset.model.v1.set_function import Scalars

SHIPPED = Path(__file__).parents[1] / "shipped"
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
        return Weights(StaticVectors(folder / VECTORS, tokenizer), Network.load(folder / NETWORK), scalars)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise KeysetError(f"{folder} does not hold keyset's weights: {error}") from error
