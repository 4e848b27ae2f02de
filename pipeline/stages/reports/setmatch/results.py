"""What the experiments found, and the cells that every table makes of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from keyset.scoring.f1 import CUTOFFS, Protocol, document_f1

Phrases = Mapping[str, Sequence[str]]  # by document id
ByBenchmark = Mapping[str, Phrases]
Rows = Sequence[Mapping[str, Any]]

_TITLES = {"inspec": "Inspec", "duc2001": "DUC2001", "semeval2010": "SemEval2010"}
MISSING = "–"


@dataclass(frozen=True)
class Results:
    """`agents` holds each run's phrases once for each seed. `params` is experiments/params.yaml."""

    params: Mapping[str, Any]
    gold: ByBenchmark
    baselines: Mapping[str, ByBenchmark]
    candidates: Mapping[str, ByBenchmark]
    agents: Mapping[str, Sequence[ByBenchmark]]
    curves: Mapping[str, Sequence[Rows]]
    labels: Rows
    correlations: Rows
    selections: Rows

    def f1(
        self, benchmark: str, draws: Sequence[Phrases], ids: Iterable[str] = (), protocol: Protocol = "headline"
    ) -> np.ndarray:
        """(draws, cutoffs, documents), over `ids` or else over every document of the draws."""
        documents = list(ids) or list(draws[0])
        golds = [self.gold[benchmark][each] for each in documents]
        return np.array(
            [[document_f1([draw[each] for each in documents], golds, k, protocol) for k in CUTOFFS] for draw in draws]
        )

    def seeds(self, run: str, benchmark: str) -> list[Phrases]:
        return [each[benchmark] for each in self.agents[run]]

    def selected(self, selector: str, benchmark: str) -> list[Phrases]:
        draws: dict[int, dict[str, Sequence[str]]] = {}
        for row in self.selections:
            if (row["selector"], row["benchmark"]) == (selector, benchmark):
                draws.setdefault(row["draw"], {})[row["id"]] = row["phrases"]
        return list(draws.values())

    @property
    def generator(self) -> str:
        return f"`{self.params['proposers']['b1']['model']}`"

    def training(self, variant: str) -> str:
        section = self.params["set_functions"]
        settings = section["common"] | section["variants"][variant]
        epochs = settings["epochs"]
        return (
            f"`{settings['encoder']}`, trained for {epochs} epoch{'s' * (epochs > 1)} on {settings['documents']} texts"
        )


def title(benchmark: str) -> str:
    return _TITLES.get(benchmark, benchmark)


def joined(values: Iterable[float] | None, spec: str = ".1f") -> str:
    return MISSING if values is None else " / ".join(f"{value:{spec}}" for value in values)


def spread(values: np.ndarray, spec: str = ".1f") -> str:
    """The mean over seeds, and their standard deviation if there are several."""
    return f"{values.mean():{spec}}" + (f" ± {values.std(ddof=1):{spec}}" if len(values) > 1 else "")


def f1_cell(f1: np.ndarray) -> str:
    """Of an array from `Results.f1`."""
    return " / ".join(spread(cutoff) for cutoff in f1.mean(axis=2).T)
