"""The six metrics that compare one week's extracted keywords with its top searches."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.stats import kendalltau, spearmanr
from sklearn.metrics import ndcg_score

METRICS = ("nouk", "lrap", "kendall", "spearman", "ndcg", "cosine_distance", "cosine_distance_matched")
LOWER_IS_BETTER = frozenset({"nouk", "cosine_distance", "cosine_distance_matched"})


def search_metrics(
    weights: Sequence[float], frequencies: Sequence[float], others: Mapping[float, int]
) -> dict[str, float | None]:
    """`weights` and `frequencies` hold one value for each query. None marks a metric that is undefined.

    `others` maps a frequency to the number of extracted keywords that have it and are not queries.
    """
    w, f = np.asarray(weights, dtype=float), np.asarray(frequencies, dtype=float)
    ranked = np.ptp(w) > 0 and np.ptp(f) > 0
    found = f > 0
    return {
        "nouk": float((~found).sum()),
        "lrap": label_ranking_precision(f, others),
        "kendall": float(kendalltau(f, w).statistic) if ranked else None,
        "spearman": float(spearmanr(f, w).statistic) if ranked else None,
        "ndcg": ndcg(w, f),
        "cosine_distance": cosine_distance(w, f),
        "cosine_distance_matched": cosine_distance(w[found], f[found]) if found.any() else None,
    }


def label_ranking_precision(f: np.ndarray, others: Mapping[float, int]) -> float:
    """The mean, over queries, of the queries' share among all keywords that are at least as frequent.

    This is scikit-learn's LRAP, from a histogram, since a large week has millions of keywords.
    """
    queries = (f[None, :] >= f[:, None]).sum(axis=1)
    rivals = np.array([sum(number for frequency, number in others.items() if frequency >= each) for each in f])
    return float((queries / (queries + rivals)).mean())


def ndcg(w: np.ndarray, f: np.ndarray) -> float | None:
    """Ties in `f` are averaged, so a constant `f` gives the NDCG of a random order."""
    return float(ndcg_score([w], [f])) if len(w) > 1 and w.any() else None


def cosine_distance(w: np.ndarray, f: np.ndarray) -> float:
    lengths = np.linalg.norm(w) * np.linalg.norm(f)
    return max(0.0, float(1 - w @ f / lengths)) if lengths else 1.0
