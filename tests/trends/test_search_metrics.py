from collections import Counter
from math import log2, sqrt

import numpy as np
import pyarrow as pa
import pytest
from sklearn.metrics import label_ranking_average_precision_score

from keyset.scoring.searches import search_metrics
from keyset.trends.finishing import score
from keyset.trends.terms import term


def test_a_week_with_ties_worked_out_from_the_definitions():
    metrics = search_metrics([100, 50, 20, 10], [3, 0, 3, 1], others={5: 1, 1: 2})
    # The first and third queries share ranks 1 and 2, so each rank gains their mean weight.
    gain = 60 / log2(2) + 60 / log2(3) + 10 / log2(4) + 50 / log2(5)
    ideal = 100 / log2(2) + 50 / log2(3) + 20 / log2(4) + 10 / log2(5)
    assert metrics == pytest.approx(
        {
            "nouk": 1,
            "lrap": (2 / 3 + 4 / 7 + 2 / 3 + 3 / 6) / 4,
            "kendall": (3 - 2) / sqrt(6 * 5),  # of six pairs three agree, two disagree and one is tied
            "spearman": 1 / sqrt(5 * 4.5),  # ranks 4, 3, 2, 1 against 3.5, 1, 3.5, 2
            "ndcg": gain / ideal,
            "cosine_distance": 1 - 370 / sqrt(13_000 * 19),
            "cosine_distance_matched": 1 - 370 / sqrt(10_500 * 19),
        }
    )


def test_frequencies_in_proportion_to_the_weights_are_perfect():
    metrics = search_metrics([100, 50, 25], [8, 4, 2], others={1: 9})
    perfect = {"nouk": 0, "lrap": 1, "kendall": 1, "spearman": 1, "ndcg": 1}
    assert metrics == pytest.approx(perfect | {"cosine_distance": 0, "cosine_distance_matched": 0})


def test_when_no_query_is_found_correlations_are_undefined():
    metrics = search_metrics([100, 50], [0, 0], others={2: 6})
    assert (metrics["nouk"], metrics["cosine_distance"], metrics["lrap"]) == (2, 1, 2 / 8)
    assert metrics["kendall"] is metrics["spearman"] is metrics["cosine_distance_matched"] is None
    assert metrics["ndcg"] == pytest.approx(75 * (1 + 1 / log2(3)) / (100 + 50 / log2(3)))


@pytest.mark.parametrize(("weights", "frequencies"), [([7], [2]), ([0, 0], [1, 2])])
def test_weights_with_no_order_leave_the_rankings_undefined(weights, frequencies):
    metrics = search_metrics(weights, frequencies, others={})
    assert metrics["kendall"] is metrics["spearman"] is metrics["ndcg"] is None


@pytest.mark.parametrize("seed", range(5))
def test_lrap_equals_scikit_learns(seed):
    random = np.random.default_rng(seed)
    queries, others = random.integers(0, 6, 25), random.integers(1, 9, 40 * seed)
    expected = label_ranking_average_precision_score([[1] * 25 + [0] * len(others)], [[*queries, *others]])
    assert search_metrics(range(25), queries, Counter(others))["lrap"] == pytest.approx(expected)


def test_queries_match_in_lower_case_with_spaces_and_apostrophes_normalised():
    counts = pa.record_batch({"keyword": ["flood", "mother's day"], "posts": [4.0, 2.0]})
    scores = score({"Mother’s  Day": 100, "Floods": 50}, [counts], "posts", term)
    assert (scores.frequencies, scores.keywords) == ([2, 0], 6)
