"""Means, spreads and paired differences over weeks. An undefined metric is left out, never taken as zero."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from keyset.scoring.intervals import Interval, bootstrap
from keyset.scoring.searches import LOWER_IS_BETTER
from keyset.trends.archive import WeekRecord
from keyset.trends.report.tables import NO_FIXTURES, scores_frame
from keyset.trends.settings import REFERENCES

TITLES = {
    "nouk": "NOUK ↓",
    "lrap": "LRAP ↑",
    "kendall": "Kendall ↑",
    "spearman": "Spearman ↑",
    "ndcg": "NDCG ↑",
    "cosine_distance": "Cosine distance ↓",
    "cosine_distance_matched": "Cosine distance, matched ↓",
    NO_FIXTURES: "NOUK without fixtures ↓",
}
PAPER_METRICS = tuple(TITLES)[:6]


def digits(metric: str) -> int:
    return {"nouk": 2, NO_FIXTURES: 2, "lrap": 4}.get(metric, 3)


@dataclass(frozen=True)
class View:
    """Some weeks' scores, of all of each post's keywords or of the first few."""

    records: Sequence[WeekRecord]
    at_budget: bool = False

    @cached_property
    def frame(self) -> pd.DataFrame:
        return scores_frame(self.records, at_budget=self.at_budget)

    @cached_property
    def methods(self) -> list[str]:
        names = self.frame.sort_values("week", ascending=False, kind="stable")["method"].unique()
        return sorted(names, key=lambda method: method in REFERENCES)

    @property
    def extractors(self) -> list[str]:
        return [method for method in self.methods if method not in REFERENCES]

    @cached_property
    def weeks(self) -> pd.Series:
        """How many weeks each method was scored in."""
        return self.frame.groupby("method").size()

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each method, and for each metric the columns `mean`, `std` and `count`."""
        return self.frame.groupby("method")[list(TITLES)].agg(["mean", "std", "count"])

    @cached_property
    def keywords_a_post(self) -> pd.Series:
        sums = self.frame.groupby("method")[["keywords", "posts"]].sum(min_count=1)
        return sums["keywords"] / sums["posts"]

    def by_week(self, metric: str) -> pd.DataFrame:
        """A row for each week, and a column for each method."""
        return self.frame.pivot(index="week", columns="method", values=metric)

    def difference(self, method: str, other: str, metric: str) -> Interval | None:
        values = self.by_week(metric)
        differences = (values[method] - values[other]).dropna()
        return bootstrap(differences) if len(differences) > 1 else None

    def best(self, metric: str, among: Sequence[str]) -> list[str]:
        """The methods with the best mean, to the digits that are shown."""
        shown = self.summary.loc[list(among), (metric, "mean")].round(digits(metric))
        best = shown.min() if metric in LOWER_IS_BETTER | {NO_FIXTURES} else shown.max()
        return list(shown.index[shown == best])

    def means(self) -> dict[str, dict[str, float]]:
        means = self.summary.xs("mean", axis=1, level=1).round(4)
        return {method: means.loc[method].dropna().to_dict() for method in self.methods}
