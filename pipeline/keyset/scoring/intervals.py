"""Seeded bootstrap intervals. For a paired interval, pass the differences."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def bootstrap(*groups: ArrayLike, resamples: int = 2000) -> Interval:
    """The 95% percentile interval of a mean. Several groups are resampled apart, and their means averaged."""
    random = np.random.default_rng(0)
    arrays = [np.asarray(group, dtype=float) for group in groups]
    means = np.mean([[random.choice(each, len(each)).mean() for _ in range(resamples)] for each in arrays], axis=0)
    low, high = np.percentile(means, [2.5, 97.5])
    return Interval(float(np.mean([each.mean() for each in arrays])), float(low), float(high))
