"""The methods' scores side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keyset.scoring.intervals import bootstrap
from keyset.storage import read_json
from stages.reports.setmatch import published
from stages.score import scores_path


def compared(methods: Sequence[str], benchmarks: Sequence[str]) -> dict[str, Any]:
    """Scores by benchmark and method, and each method's mean with the first one's paired lead over it.

    The means keep to the benchmarks that the papers used, so that adding one leaves them comparable.
    """
    scores = {method: read_json(scores_path(method)) for method in methods}
    averaged = [name for name in benchmarks if name in published.F1["setmatch"]] or list(benchmarks)
    by_document = {method: [np.array(own[name]["by_document"]) for name in averaged] for method, own in scores.items()}
    return {
        "benchmarks": {name: {method: own[name] for method, own in scores.items()} for name in benchmarks},
        "averaged": averaged,
        "means": {
            method: {"mean": bootstrap(*own), "lead": bootstrap(*map(np.subtract, by_document[methods[0]], own))}
            for method, own in by_document.items()
        },
    }


def metrics(scores: dict[str, Any]) -> dict[str, Any]:
    return {
        name: {method: own["headline"] | own["diversity"] for method, own in each.items()}
        for name, each in scores["benchmarks"].items()
    }


def mean_f1(scores: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"method": name, "f1": round(own["mean"].mean, 2)} for name, own in scores["means"].items()]
