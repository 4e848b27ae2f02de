"""Equations 3 to 6. M is the batch size, and every loss is a sum over the batch."""

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, normalize


def triplet(documents: Tensor, positives: Tensor, negatives: Tensor, margin: float) -> Tensor:
    """Equation 3: the sum of max(cos(D, C-) - cos(D, C+) + margin, 0). Each argument is (M, latent)."""
    return (cosine_similarity(documents, negatives) - cosine_similarity(documents, positives) + margin).relu().sum()


def orthogonal(documents: Tensor, sets: Tensor) -> Tensor:
    """Equation 4: L_CC + L_DD + L_CD, each the sum of squared cosines over i != j. Both are (M, latent)."""
    documents, sets = normalize(documents), normalize(sets)
    others = 1 - torch.eye(len(sets), device=sets.device)
    return (torch.stack([sets @ sets.T, documents @ documents.T, sets @ documents.T]).square() * others).sum()


def reconstruction(vectors: Tensor, decoded: Tensor) -> Tensor:
    """Equation 6: the L2 norm, not squared, of each difference. Both are (M, dimensions)."""
    return torch.linalg.vector_norm(vectors - decoded, dim=1).sum()
