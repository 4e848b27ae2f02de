"""The set function as published, which reads a set as a text: equations 1 and 2."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from keyset.encoders.transformer import WINDOW, TransformerEncoder
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.weights import fill, read_weights, write_weights
from keyset.settings import Settings

FILE = "set_function.safetensors"
_KIND = "set function"


class SetFunctionShape(Settings):
    encoder: str
    latent_dimensions: PositiveInt


def as_text(phrases: Sequence[str]) -> str:
    """How the encoder is shown a set."""
    return ", ".join(phrases)


class AutoEncoder(nn.Module):
    """Two plain matrices, as in equation 2."""

    def __init__(self, dimensions: int, latent_dimensions: int) -> None:
        super().__init__()
        self.encode = nn.Linear(dimensions, latent_dimensions, bias=False)
        self.decode = nn.Linear(latent_dimensions, dimensions, bias=False)


class SiameseSetFunction(nn.Module):
    """F(C, D) = cos(phi_1(BERT(D)), phi_2(BERT(C))), where one BERT gives both [CLS] vectors."""

    def __init__(self, shape: SetFunctionShape, *, device: str = "cpu", dropout: float = 0.0, seed: int = 0) -> None:
        super().__init__()
        self.shape = shape
        self.encoder = TransformerEncoder(shape.encoder, device=device, dropout=dropout)
        torch.manual_seed(seed)
        self.documents = AutoEncoder(self.encoder.dimensions, shape.latent_dimensions)
        self.sets = AutoEncoder(self.encoder.dimensions, shape.latent_dimensions)
        self.to(device).eval()

    def cls_vectors(self, texts: Sequence[str]) -> Tensor:
        """Equation 1: (texts, dimensions). Texts with the same first window get exactly the same vector."""
        windows = [tuple(pieces[:WINDOW]) for pieces in self.encoder.pieces(texts)]
        distinct = list(dict.fromkeys(windows))
        vectors = {window: state[0] for window, state in zip(distinct, self.encoder(distinct), strict=True)}
        return torch.stack([vectors[window] for window in windows])

    @torch.no_grad()
    def read_document(self, text: str) -> Tensor:
        """(latent,), for `match`."""
        return self.documents.encode(self.cls_vectors([text]))[0]

    @torch.no_grad()
    def match(self, document: Tensor, sets: Sequence[Sequence[str]]) -> Tensor:
        """F of each set, (sets,), against a document that `read_document` has read."""
        latent = self.sets.encode(self.cls_vectors([as_text(phrases) for phrases in sets]))
        return nn.functional.cosine_similarity(document[None], latent).cpu()

    def save(self, folder: Path) -> None:
        write_weights(folder / FILE, _KIND, self.state_dict(), self.shape.model_dump())

    @classmethod
    def load(cls, folder: Path, *, device: str = "cpu") -> Self:
        tensors, details = read_weights(folder / FILE, _KIND)
        function = cls(SetFunctionShape.parse(details, where=str(folder / FILE)), device=device)
        fill(function, tensors, folder / FILE)
        return function


class SetReward:
    """F(S, D) of subsets of a pool. Each document is read once, and each of its subsets is scored once."""

    def __init__(self, function: SiameseSetFunction) -> None:
        self._function = function
        self._documents: dict[PrunedPool, Tensor] = {}
        self._rewards: dict[tuple[PrunedPool, frozenset[int]], float] = {}

    def __call__(self, pool: PrunedPool, subsets: Sequence[Sequence[int]]) -> list[float]:
        if pool not in self._documents:
            self._documents[pool] = self._function.read_document(pool.text)
        keys = [(pool, frozenset(each)) for each in subsets]
        if new := [key for key in dict.fromkeys(keys) if key not in self._rewards]:
            scores = self._function.match(self._documents[pool], [pool.phrases_of(each) for _, each in new])
            self._rewards.update(zip(new, scores.tolist(), strict=True))
        return [self._rewards[key] for key in keys]
