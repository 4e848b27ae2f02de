"""The value of a set S of phrases:

    F(S) = sum of worth(p) - redundancy * sum over pairs of r(p, q) + coverage * cos(sum of vectors, document)
    worth(p) = prior . features(p) + network * net(p) + relevance * cos(p, document)

The eight weights of the prior and the four named here are the twelve scalars.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from keyset.model.v1.features import PRIOR_FEATURES
from keyset.model.v1.network import Network
from keyset.model.v1.pool import PhrasePool
from keyset.settings import Settings

SHORTLIST = 50
POINT_TERMS = (*PRIOR_FEATURES, "network", "relevance")


class Scalars(Settings):
    """`point` weighs POINT_TERMS by name. `agent` holds the policy's weights, if the search is the agent."""

    point: dict[str, float]
    redundancy: float = 0
    coverage: float = 0
    search: Literal["greedy", "beam", "agent"] = "greedy"
    agent: tuple[float, ...] = ()

    def point_weights(self) -> np.ndarray:
        return np.array([self.point.get(name, 0) for name in POINT_TERMS], dtype=np.float32)


def point_terms(pool: PhrasePool, network: Network) -> np.ndarray:
    """(phrases, POINT_TERMS)."""
    return np.column_stack([pool.features[:, : len(PRIOR_FEATURES)], network(pool), pool.relevance])


@dataclass(frozen=True, slots=True)
class SetValue:
    """F over a shortlist of k phrases. `penalty` and `similarity` are (k, k)."""

    worth: np.ndarray
    penalty: np.ndarray
    relevance: np.ndarray
    similarity: np.ndarray
    coverage: float

    def __call__(self, chosen: list[int]) -> float:
        pairs = np.ix_(chosen, chosen)
        covered = self.relevance[chosen].sum() / np.sqrt(max(self.similarity[pairs].sum(), 1e-6))
        return float(self.worth[chosen].sum() - np.triu(self.penalty[pairs], 1).sum() + self.coverage * covered)


def over(pool: PhrasePool, shortlist: np.ndarray, worth: np.ndarray, scalars: Scalars) -> SetValue:
    """F over the phrases that `shortlist` numbers."""
    vectors = pool.vectors[shortlist]
    similarity = vectors @ vectors.T
    penalty = scalars.redundancy * pool.redundancy(shortlist, similarity)
    return SetValue(worth[shortlist], penalty, pool.relevance[shortlist], similarity, scalars.coverage)
