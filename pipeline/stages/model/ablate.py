"""Stage: every variant of `keyset` on the test splits. It only reports: the choice was made by `fit`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from keyset.model.learning.labelled import Labelled
from keyset.model.v1.set_function import Scalars
from keyset.scoring.f1 import CUTOFFS, document_f1
from keyset.scoring.intervals import bootstrap
from keyset.storage import read_json, write_json
from stages import params
from stages.model.common import VARIANTS, labelled, load_encoders
from stages.run import SCORES, run


def _f1(corpus: Sequence[Labelled], scalars: Scalars, noun_phrases_only: bool) -> np.ndarray:
    """(cutoffs, documents)."""
    found = [[each.texts[at] for at in each.choose(scalars, noun_phrases_only=noun_phrases_only)] for each in corpus]
    return np.array([document_f1(found, [each.gold for each in corpus], k) for k in CUTOFFS])


def variant_scores(corpora: Mapping[str, Sequence[Labelled]]) -> dict[str, Any]:
    """For each variant: F1 at each cutoff by corpus, the mean, and its paired difference from the shipped model."""
    variants = {name: (Scalars.model_validate(stored), False) for name, stored in read_json(VARIANTS).items()}
    variants["noun phrases only"] = (variants["shipped"][0], True)
    scores = {name: [_f1(corpus, *variant) for corpus in corpora.values()] for name, variant in variants.items()}
    return {
        name: {
            "f1": {corpus: each.mean(axis=1).round(2).tolist() for corpus, each in zip(corpora, found, strict=True)},
            "mean": round(float(np.mean([each.mean() for each in found])), 2),
            "difference": np.round(
                bootstrap(
                    *((own - shipped).mean(axis=0) for own, shipped in zip(found, scores["shipped"], strict=True))
                ),
                2,
            ).tolist(),
        }
        for name, found in scores.items()
    }


def ablate() -> None:
    static, encoder = load_encoders()
    corpora = {benchmark: labelled(benchmark, "test", static, encoder) for benchmark in params.benchmarks()}
    write_json(SCORES / "variants-test.json", variant_scores(corpora))


if __name__ == "__main__":
    run(ablate)
