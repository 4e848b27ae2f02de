"""KeyGames (Saxena et al., 2020): each pair of phrases plays a game, whose moves are K (keyphrase) and N."""

from collections.abc import Sequence

import numpy as np

ROUNDS = 50
_LEAST = 1e-9


def priors(vectors: np.ndarray, topics: np.ndarray, positions: Sequence[Sequence[int]]) -> np.ndarray:
    """c = T / max T + P / max P, (n,), of phrases with these unit vectors and places in the text.

    T sums the cosines with the topics, and P sums 1 / (r + 1) over a phrase's ranks r among all occurrences.
    """
    owners = [owner for _, owner in sorted((at, owner) for owner, each in enumerate(positions) for at in each)]
    early = np.bincount(owners, 1 / np.arange(1, len(owners) + 1))
    topical = np.maximum(vectors @ topics.sum(axis=0), 0)
    return topical / max(topical.max(), _LEAST) + early / early.max()


def play(vectors: np.ndarray, prior: np.ndarray, rounds: int = ROUNDS) -> np.ndarray:
    """Each phrase's share of K, summed over simultaneous rounds of replicator dynamics, (n,).

    With cosine s, a = c(i) and b = c(j), i gets b s + a (1 - b) for K against K, a b + (1 - s)(1 - b) for K against N,
    (1 - s) b + (1 - a)(1 - b) for N against K, and (1 - a) b + s (1 - b) for N against N. All are linear in s and a,
    so the sums over opponents need no matrix of pairs. A prior above 1 can make a sum negative: it then counts as none.
    """
    shares, total = np.full(len(prior), 0.5), np.zeros(len(prior))
    for _ in range(rounds):
        # How far each opponent's move agrees with its prior, and how far it does not.
        agrees = shares * prior + (1 - shares) * (1 - prior)
        differs = 1 - agrees
        lean = shares * prior - (1 - shares) * (1 - prior)
        similar = vectors @ (lean @ vectors) - lean * (vectors * vectors).sum(axis=1)
        keyphrase = similar + prior * _of_others(differs) + _of_others((1 - shares) * (1 - prior))
        other = -similar + (1 - prior) * _of_others(differs) + _of_others(shares * prior)
        keyphrase, other = shares * np.maximum(keyphrase, _LEAST), (1 - shares) * np.maximum(other, _LEAST)
        shares = keyphrase / (keyphrase + other)
        total += shares
    return total


def _of_others(values: np.ndarray) -> np.ndarray:
    return values.sum() - values
