"""Measures of what a set function has learned."""

import random
from collections.abc import Callable, Sequence

import numpy as np
from scipy.stats import spearmanr

from keyset.scoring.f1 import document_f1
from keyset.setmatch.set_function import SiameseSetFunction
from keyset.setmatch.set_training import Triplet


def set_f1(sets: Sequence[Sequence[str]], gold: Sequence[str]) -> np.ndarray:
    """F1@M of each set: every phrase in it counts."""
    return document_f1(sets, [gold] * len(sets), max(map(len, sets)))


def preferences(function: SiameseSetFunction, triplet: Triplet, gold: Sequence[str]) -> tuple[int, int]:
    """Equation 12 by F1@M, and by the set function: 1 for the positive set, -1 for the negative, 0 for a tie."""
    sets = [triplet.positive, triplet.negative]
    true, predicted = set_f1(sets, gold), function.match(function.read_document(triplet.document), sets).numpy()
    return int(np.sign(true[0] - true[1])), int(np.sign(predicted[0] - predicted[1]))


def random_subsets(candidates: int, size: int, count: int, seed: str) -> list[list[int]]:
    generator = random.Random(seed)
    return [generator.sample(range(candidates), min(size, candidates)) for _ in range(count)]


def rank_correlation(scores: Sequence[float], f1: Sequence[float]) -> float | None:
    """Spearman's rho, which is undefined when either side is constant."""
    return None if len(set(scores)) < 2 or len(set(f1)) < 2 else float(spearmanr(scores, f1).statistic)


def greedy_search(score: Callable[[list[list[int]]], Sequence[float]], candidates: int, size: int) -> list[int]:
    """Add, one at a time, the candidate that gives the best set. `score` takes a list of subsets."""
    chosen: list[int] = []
    while len(chosen) < min(size, candidates):
        options = [[*chosen, at] for at in range(candidates) if at not in chosen]
        chosen = options[int(np.argmax(score(options)))]
    return chosen
