"""Choose the set function's scalars by F1 on development documents. Each corpus counts equally."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from keyset.model.choosing import SetTerms
from keyset.model.measuring import Judged, f1_at

Development = Mapping[str, Sequence[Judged]]

# The first of each is the simplest, and stays unless another gains _LEAST_GAIN points of F1.
_NESTING = {"nests_from": (1, 0.7, 0.3)}
_OPTIONS = {
    "shared": (0, 0.25, 0.5, 0.8),
    "similar": (0, 0.25, 0.5),
}
_LEAST_GAIN = 0.05
_SIZE_OPTIONS = {
    "by_expected": np.arange(0, 3.1, 0.5),
    "by_rank": np.arange(0, 2.1, 0.5),
    "least_gain": np.arange(-5, 0.5, 0.15),
}


def mean_f1(corpora: Development, terms: SetTerms) -> float:
    return float(np.mean([f1_at(corpus, terms).mean() for corpus in corpora.values()]))


def tuned_terms(development: Development, *, nesting: bool = False) -> SetTerms:
    best = SetTerms()
    for name, values in ((_NESTING if nesting else {}) | _OPTIONS).items():
        options = [best.model_copy(update={name: value}) for value in values]
        scores = np.array([mean_f1(development, each) for each in options])
        scores[0] += _LEAST_GAIN
        best = options[scores.argmax()]
    picked = [[(batch, batch.picks(best)) for batch in corpus] for corpus in development.values()]

    def automatic_f1(terms: SetTerms) -> float:
        return float(
            np.mean(
                [np.concatenate([batch.automatic_f1(picks, terms) for batch, picks in each]).mean() for each in picked]
            )
        )

    sizes = (
        dict(zip(_SIZE_OPTIONS, np.round(values, 2).tolist(), strict=True))
        for values in product(*_SIZE_OPTIONS.values())
    )
    return max((best.model_copy(update=each) for each in sizes), key=automatic_f1)
