"""Weigh the set function's terms with no labels, from contrasts between sets of equal size.

Of two sets, the better is the one that holds more of the held-out title's words. Equal sizes matter:
a function that compares a large set with a small one can succeed by learning only size.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from keyset.model.learning.examples import HeldOut
from keyset.model.v1.network import Network
from keyset.model.v1.set_function import Scalars

_SET_SIZE = 5
_DRAWN_FROM = 20
_PAIRS_PER_TEXT = 30


def _terms(example: HeldOut, scores: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The set's network, relevance, redundancy and coverage terms, and its share of the title's words."""
    pool = example.pool
    similarity = pool.vectors[chosen] @ pool.vectors[chosen].T
    relevance = pool.relevance[chosen].sum()
    redundancy = np.triu(pool.redundancy(chosen, similarity), 1).sum()
    title = {stem for phrase in example.title.phrases for stem in phrase.stems}
    held = len(title & {stem for number in chosen for stem in pool.stems[number]}) / len(title)
    coverage = relevance / np.sqrt(max(similarity.sum(), 1e-6))
    return np.array([scores[chosen].sum(), relevance, -redundancy, coverage, held])


def label_free_scalars(held_out: Sequence[HeldOut], network: Network, seed: int) -> Scalars:
    random = np.random.default_rng(seed)
    differences = []
    for example in held_out:
        scores = network(example.pool)
        likely = np.argsort(-scores, kind="stable")[:_DRAWN_FROM]
        for _ in range(_PAIRS_PER_TEXT if len(likely) > _SET_SIZE else 0):
            one, other = (_terms(example, scores, random.choice(likely, _SET_SIZE, replace=False)) for _ in range(2))
            if one[-1] != other[-1]:
                differences += [one - other, other - one]
    table = np.array(differences)
    fitted = LogisticRegression(fit_intercept=False).fit(table[:, :-1], table[:, -1] > 0)
    on_network, relevance, redundancy, coverage = (round(float(weight), 3) for weight in fitted.coef_[0])
    return Scalars(point={"network": on_network, "relevance": relevance}, redundancy=redundancy, coverage=coverage)
