"""Stage: one method's scores on every benchmark."""

from collections.abc import Sequence
from pathlib import Path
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
from stages.run import SCORES, benchmark_path, predictions_path, run


class ScoreSettings(Settings):
    """The others are compared with the first method."""

    methods: list[str]


def _phrases(method: str, benchmark: str, documents: Sequence[Document]) -> Phrases:
    predictions = read_predictions(predictions_path(method, benchmark))
    return [[phrase.text for phrase in predictions[document.id]] for document in documents]


def _scores(phrases: Phrases, golds: Phrases, present: Phrases) -> dict[str, Any]:
    kept = [at for at, gold in enumerate(present) if gold]
    by_cutoff = [document_f1(phrases, golds, k) for k in CUTOFFS]
    return {protocol: score(phrases, golds, protocol) for protocol in PROTOCOLS} | {
        "present": score([phrases[at] for at in kept], [present[at] for at in kept]) if kept else {},
        "diversity": diversity([distinct_stems(each) for each in phrases]),
        "intervals": [bootstrap(each) for each in by_cutoff],
        "by_document": np.mean(by_cutoff, axis=0).tolist(),
    }


def scores_path(method: str) -> Path:
    return SCORES / "methods" / f"{method}.json"


def score_method(method: str) -> None:
    rows = []
    for benchmark in params.benchmarks():
        documents = read_documents(benchmark_path(benchmark), "test")
        golds = [document.gold for document in documents]
        present = [present_gold(document.text, document.gold) for document in documents]
        rows.append({"benchmark": benchmark} | _scores(_phrases(method, benchmark, documents), golds, present))
    write_json(scores_path(method), rows)


if __name__ == "__main__":
    run(score_method)
