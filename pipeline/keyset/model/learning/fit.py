"""Fit the twelve scalars to development labels. This is the only place where gold shapes the extractor."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.optimize import minimize

from keyset.model.learning.labelled import Labelled, mean_f1
from keyset.model.v1.set_function import POINT_TERMS, Scalars

Corpora = Sequence[Sequence[Labelled]]

_RIDGE = 1e-3
_REDUNDANCIES = (0.1, 0.2, 0.3, 0.45)
_COVERAGES = (0.5, 1.0, 2.0, 4.0)
_FACTORS = (0.7, 1.4, 2.0)


def _most_likely(corpora: Corpora, names: Sequence[str]) -> dict[str, float]:
    """The weights under which a softmax over each document's phrases makes its gold most likely."""
    documents = [(each, 1 / len(corpus) / len(each.gold)) for corpus in corpora for each in corpus if each.hits.any()]
    columns = [POINT_TERMS.index(name) for name in names]
    terms = np.concatenate([each.terms[:, columns] - each.terms[:, columns].mean(axis=0) for each, _ in documents])
    targets = np.concatenate([each.hits * weight for each, weight in documents])
    document_of = np.repeat(np.arange(len(documents)), [len(each.hits) for each, _ in documents])
    mass = np.bincount(document_of, targets)[document_of]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(terms @ weights)
        shares = odds / np.bincount(document_of, odds)[document_of]
        value = -targets @ np.log(shares) + _RIDGE * weights @ weights
        return value, terms.T @ (mass * shares - targets) + 2 * _RIDGE * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)}


def fit_scalars(corpora: Corpora, without: Collection[str] = ()) -> Scalars:
    """Likelihood sets the point weights. F1 then sets the two set terms and rescales the two semantic ones.

    Tuning all twelve on F1 would fit the development documents' noise. `without` names terms to hold at zero.
    """
    best = Scalars(point=_most_likely(corpora, [name for name in POINT_TERMS if name not in without]))

    def best_of(options: list[Scalars]) -> Scalars:
        return max(options, key=lambda scalars: mean_f1(corpora, scalars))

    if "redundancy" not in without:
        best = best_of([best.model_copy(update={"redundancy": value}) for value in _REDUNDANCIES])
    for name in ("relevance", "network"):
        if name not in without:
            points = [best.point | {name: round(best.point[name] * factor, 2)} for factor in _FACTORS]
            best = best_of([best, *(best.model_copy(update={"point": point}) for point in points)])
    if "coverage" not in without:
        best = best_of([best.model_copy(update={"coverage": value}) for value in _COVERAGES])
    return best
