"""The methods' scores side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from keyset.scoring.f1 import CUTOFFS
from keyset.scoring.intervals import bootstrap
from keyset.storage import read_json
from stages.reports.setmatch import published
from stages.score import scores_path


@dataclass(frozen=True)
class Comparison:
    """`cells` has a row for each (method, benchmark), and columns such as `headline.f1@5` and `intervals`."""

    cells: pd.DataFrame

    @classmethod
    def read(cls, methods: Sequence[str]) -> Self:
        rows = [{"method": method} | row for method in methods for row in read_json(scores_path(method))]
        return cls(pd.json_normalize(rows).set_index(["method", "benchmark"]))

    @property
    def methods(self) -> list[str]:
        return list(self.cells.index.unique("method"))

    @property
    def benchmarks(self) -> list[str]:
        return list(self.cells.index.unique("benchmark"))

    @property
    def averaged(self) -> list[str]:
        """Means keep to the benchmarks that the papers used, so that adding one leaves them comparable."""
        return [name for name in self.benchmarks if name in published.F1["setmatch"]] or self.benchmarks

    def at_cutoffs(self, protocol: str, measure: str = "f1") -> pd.DataFrame:
        return self.cells.reindex(columns=[f"{protocol}.{measure}@{k}" for k in CUTOFFS])

    def pivot(self, values: pd.Series) -> pd.DataFrame:
        """Methods down, and benchmarks across."""
        return values.unstack("benchmark").loc[self.methods, self.benchmarks]

    def means(self) -> pd.DataFrame:
        """The intervals of each method's `mean`, and of the first method's paired `lead` over it."""
        f1 = self.pivot(self.cells["by_document"])[self.averaged].map(np.array)
        parts = {"mean": f1, "lead": f1.iloc[0] - f1}
        return pd.DataFrame({name: each.apply(lambda row: bootstrap(*row), axis=1) for name, each in parts.items()})

    def metrics(self) -> dict[str, Any]:
        chosen = self.cells.filter(regex=r"^(headline|diversity)\.").rename(columns=lambda name: name.partition(".")[2])
        return {name: chosen.xs(name, level="benchmark").round(2).to_dict("index") for name in self.benchmarks}
