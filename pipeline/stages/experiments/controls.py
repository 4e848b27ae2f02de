"""Measures of what a set function has learned, and ways to pick a set without an agent."""

import random
from collections.abc import Callable, Sequence

import numpy as np
from scipy.stats import spearmanr

from keyset.encoders.onnx import unit
from keyset.setmatch.pools import PrunedPool


def random_subsets(candidates: int, size: int, count: int, seed: str) -> list[list[int]]:
    generator = random.Random(seed)
    return [generator.sample(range(candidates), min(size, candidates)) for _ in range(count)]


def rank_correlation(scores: Sequence[float], f1: Sequence[float]) -> float | None:
    """Spearman's rho, which is undefined when either side is constant."""
    return None if len(set(scores)) < 2 or len(set(f1)) < 2 else float(spearmanr(scores, f1).statistic)


def pair_accuracy(scores: Sequence[float], f1: Sequence[float]) -> float | None:
    """Equation 12 over the pairs of sets whose F1 differs: how often the scores put them in the same order."""
    predicted, true = (np.sign(np.subtract.outer(each, each)) for each in (scores, f1))
    return float((predicted == true)[true != 0].mean()) if true.any() else None


def greedy_search(score: Callable[[list[list[int]]], Sequence[float]], candidates: int, size: int) -> list[int]:
    """Add, one at a time, the candidate that gives the best set. `score` takes a list of subsets."""
    chosen: list[int] = []
    while len(chosen) < min(size, candidates):
        options = [[*chosen, at] for at in range(candidates) if at not in chosen]
        chosen = options[int(np.argmax(score(options)))]
    return chosen


def weighted_sum(pool: PrunedPool, weight: float) -> np.ndarray:
    """-ln(the teacher's rank), plus `weight` times the phrase's cosine with the document."""
    return weight * unit(pool.phrases) @ unit(pool.document) - np.log(np.arange(1, len(pool.candidates) + 1))
