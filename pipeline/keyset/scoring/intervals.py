"""Seeded bootstrap intervals. For a paired interval, pass the differences."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_RESAMPLES_AT_ONCE = 100


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def bootstrap(*groups: ArrayLike, resamples: int = 2000) -> Interval:
    """The 95% percentile interval of a mean. Several groups are resampled apart, and their means averaged."""
    random = np.random.default_rng(0)
    arrays = [np.asarray(group, dtype=float) for group in groups]
    means = np.mean([_resampled_means(each, resamples, random) for each in arrays], axis=0)
    low, high = np.percentile(means, [2.5, 97.5])
    return Interval(float(np.mean([each.mean() for each in arrays])), float(low), float(high))


def _resampled_means(values: np.ndarray, resamples: int, random: np.random.Generator) -> np.ndarray:
    sizes = np.diff([*range(0, resamples, _RESAMPLES_AT_ONCE), resamples])
    return np.concatenate([random.choice(values, (size, len(values))).mean(axis=1) for size in sizes])
