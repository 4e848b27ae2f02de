"""Equations 3 to 6. M is the batch size, and every loss is a sum over the batch."""

import torch
from pydantic import NonNegativeFloat
from torch import Tensor
from torch.nn.functional import normalize

from keyset.settings import Settings


def triplet(positives: Tensor, negatives: Tensor, margin: float) -> Tensor:
    """Equation 3: the sum of max(F(C-, D) - F(C+, D) + margin, 0). Both are scores, (M, pairs of a document)."""
    return (negatives - positives + margin).relu().mean(dim=1).sum()


def orthogonal(documents: Tensor, sets: Tensor) -> Tensor:
    """Equation 4: L_CC + L_DD + L_CD, each the sum of squared cosines over i != j. Both are (M, latent)."""
    documents, sets = normalize(documents), normalize(sets)
    others = 1 - torch.eye(len(sets), device=sets.device)
    return (torch.stack([sets @ sets.T, documents @ documents.T, sets @ documents.T]).square() * others).sum()


def reconstruction(vectors: Tensor, decoded: Tensor) -> Tensor:
    """Equation 6: the L2 norm, not squared, of each difference. Both are (M, dimensions)."""
    return torch.linalg.vector_norm(vectors - decoded, dim=1).sum()


class LossSettings(Settings):
    """`margin` is delta, and the three weights are lambda 1 to 3."""

    margin: NonNegativeFloat = 1.0
    triplet_weight: NonNegativeFloat = 1 / 3
    orthogonal_weight: NonNegativeFloat = 1 / 3
    reconstruction_weight: NonNegativeFloat = 1 / 3

    def weighed(self, *, triplet: Tensor, orthogonal: Tensor, reconstruction: Tensor) -> dict[str, Tensor]:
        """Equation 5 as `loss`, beside its parts."""
        loss = (
            self.triplet_weight * triplet
            + self.orthogonal_weight * orthogonal
            + self.reconstruction_weight * reconstruction
        )
        return {"loss": loss, "triplet": triplet, "orthogonal": orthogonal, "reconstruction": reconstruction}
