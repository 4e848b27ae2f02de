"""Stage: every method's scores on every benchmark."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keyset.records import Document
from keyset.scoring.diversity import diversity
from keyset.scoring.f1 import CUTOFFS, PROTOCOLS, Phrases, distinct_stems, document_f1, score
from keyset.scoring.intervals import bootstrap
from keyset.scoring.recall import present_gold
from keyset.settings import Settings
from keyset.storage import write_json
from keyset.tables import read_documents, read_predictions
from stages import params
from stages.run import REPORTS, SCORES, documents_path, predictions_path, run


class ScoreSettings(Settings):
    """The others are compared with the first method."""

    methods: list[str]


def _rounded(values: dict[str, float]) -> dict[str, float]:
    return {name: round(value, 2) for name, value in values.items()}


def _phrases(method: str, benchmark: str, documents: Sequence[Document]) -> Phrases:
    predictions = read_predictions(predictions_path(method, benchmark))
    return [[phrase.text for phrase in predictions[document.id]] for document in documents]


def _scores(phrases: Phrases, golds: Phrases, present: Phrases) -> dict[str, Any]:
    with_present = [at for at, gold in enumerate(present) if gold]
    return {protocol: _rounded(score(phrases, golds, protocol)) for protocol in PROTOCOLS} | {
        "present": _rounded(score([phrases[at] for at in with_present], [present[at] for at in with_present])),
        "diversity": _rounded(diversity([distinct_stems(each) for each in phrases])),
        "intervals": [bootstrap(document_f1(phrases, golds, k)) for k in CUTOFFS],
    }


def score_methods() -> None:
    methods = params.section("score", ScoreSettings).methods
    scores: dict[str, dict[str, Any]] = {}
    by_document: dict[str, list[np.ndarray]] = {method: [] for method in methods}
    for benchmark in params.benchmarks():
        documents = read_documents(documents_path(benchmark), "test")
        golds = [document.gold for document in documents]
        present = [present_gold(document.text, document.gold) for document in documents]
        scores[benchmark] = {}
        for method in methods:
            phrases = _phrases(method, benchmark, documents)
            scores[benchmark][method] = _scores(phrases, golds, present)
            by_document[method].append(np.mean([document_f1(phrases, golds, k) for k in CUTOFFS], axis=0))
    means = {
        method: {"mean": bootstrap(*own), "lead": bootstrap(*map(np.subtract, by_document[methods[0]], own))}
        for method, own in by_document.items()
    }
    write_json(SCORES / "methods.json", {"benchmarks": scores, "means": means})
    write_json(
        REPORTS / "metrics.json",
        {
            name: {method: own["headline"] | own["diversity"] for method, own in each.items()}
            for name, each in scores.items()
        },
    )
    write_json(
        REPORTS / "mean-f1.json", [{"method": name, "f1": round(own["mean"].mean, 2)} for name, own in means.items()]
    )


if __name__ == "__main__":
    run(score_methods)
