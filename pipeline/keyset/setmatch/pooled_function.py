"""The set function that works: a set's vector is pooled from its phrases' vectors, and the encoder stays frozen."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, normalize

from keyset.setmatch.cues import CUES
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.set_function import AutoEncoder
from keyset.setmatch.weights import fill, read_weights, write_weights
from keyset.settings import Settings

FILE = "pooled_function.safetensors"
_KIND = "pooled set function"


class PooledShape(Settings):
    dimensions: PositiveInt
    cues: bool


class PooledSetFunction(nn.Module):
    """F(S, D) = cos(phi_1(h_D), phi_2(the sum of S's unit vectors)) + w . (the mean of S's cues).

    Both auto-encoders start as the identity and w at zero, so the untrained function is the plain pooled cosine.
    """

    def __init__(self, shape: PooledShape) -> None:
        super().__init__()
        self.shape = shape
        self.documents = AutoEncoder(shape.dimensions, shape.dimensions)
        self.sets = AutoEncoder(shape.dimensions, shape.dimensions)
        for matrix in self.parameters():
            nn.init.eye_(matrix)
        self.cues = nn.Parameter(torch.zeros(len(CUES)), requires_grad=shape.cues)

    def pooled(self, pool: PrunedPool, members: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For a mask of sets, (sets, N): the unit vectors of the document and of the sets, and the sets' mean cues."""
        document, phrases, cues = (
            torch.from_numpy(each).to(self.cues.device) for each in (pool.document, pool.phrases, pool.cues)
        )
        shares = normalize(members.to(phrases), p=1)
        return normalize(document, dim=0), normalize(shares @ normalize(phrases)), shares @ cues

    def forward(self, documents: Tensor, sets: Tensor, cues: Tensor) -> Tensor:
        """F, (..., sets), of (..., dimensions), (..., sets, dimensions) and (..., sets, cues)."""
        latent = self.documents.encode(documents).unsqueeze(-2)
        return cosine_similarity(latent, self.sets.encode(sets), dim=-1) + cues @ self.cues

    @torch.no_grad()
    def reward(self, pool: PrunedPool, subsets: Sequence[Sequence[int]]) -> list[float]:
        """F of subsets of one size."""
        members = torch.zeros(len(subsets), len(pool.candidates)).scatter(1, torch.tensor(subsets), 1)
        return self(*self.pooled(pool, members)).tolist()

    def save(self, folder: Path) -> None:
        write_weights(folder / FILE, _KIND, self.state_dict(), self.shape.model_dump())

    @classmethod
    def load(cls, folder: Path) -> Self:
        tensors, details = read_weights(folder / FILE, _KIND)
        function = cls(PooledShape.parse(details, where=str(folder / FILE)))
        fill(function, tensors, folder / FILE)
        return function
