"""The learned part of the set function: how likely a phrase is to be in its document's title."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file

from keyset.model.v1.pool import PhrasePool


@dataclass(frozen=True)
class Network:
    """tanh(features @ hidden + bias) @ output + edges @ lexical, as a log-odds up to a constant."""

    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray
    lexical: np.ndarray

    def __call__(self, pool: PhrasePool) -> np.ndarray:
        return np.tanh(pool.features @ self.hidden + self.bias) @ self.output + pool.edges @ self.lexical

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**load_file(path))
