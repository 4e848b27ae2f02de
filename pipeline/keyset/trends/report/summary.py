"""Means, spreads and paired differences over weeks. An undefined metric is left out, never taken as zero."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from statistics import fmean, stdev

from keyset.scoring.intervals import Interval, bootstrap
from keyset.scoring.searches import LOWER_IS_BETTER
from keyset.trends.archive import Scores, WeekRecord
from keyset.trends.settings import REFERENCES

TITLES = {
    "nouk": "NOUK ↓",
    "lrap": "LRAP ↑",
    "kendall": "Kendall ↑",
    "spearman": "Spearman ↑",
    "ndcg": "NDCG ↑",
    "cosine_distance": "Cosine distance ↓",
    "cosine_distance_matched": "Cosine distance, matched ↓",
}
PAPER_METRICS = tuple(TITLES)[:6]
_interval = lru_cache(maxsize=1024)(bootstrap)  # the pipeline writes its report twice


def digits(metric: str) -> int:
    return {"nouk": 2, "lrap": 4}.get(metric, 3)


@dataclass(frozen=True)
class View:
    """Some weeks' scores, of all of each post's keywords or of the first few."""

    records: Sequence[WeekRecord]
    at_budget: bool = False

    @property
    def methods(self) -> list[str]:
        names = dict.fromkeys(method for record in reversed(self.records) for method in record.methods)
        return sorted(filter(self.scores, names), key=lambda method: method in REFERENCES)

    @property
    def extractors(self) -> list[str]:
        return [method for method in self.methods if method not in REFERENCES]

    def scores(self, method: str) -> dict[date, Scores]:
        results = {record.week.start: record.methods[method] for record in self.records if method in record.methods}
        chosen = {week: result.at_budget if self.at_budget else result.all for week, result in results.items()}
        return {week: scores for week, scores in chosen.items() if scores}

    def series(self, method: str, metric: str) -> dict[date, float]:
        values = {week: scores.metrics.get(metric) for week, scores in self.scores(method).items()}
        return {week: value for week, value in values.items() if value is not None}

    def mean(self, method: str, metric: str) -> float | None:
        values = self.series(method, metric).values()
        return fmean(values) if values else None

    def deviation(self, method: str, metric: str) -> float | None:
        values = self.series(method, metric).values()
        return stdev(values) if len(values) > 1 else None

    def keywords_a_post(self, method: str) -> float | None:
        scores = self.scores(method)
        posts = sum(record.week.posts for record in self.records if record.week.start in scores)
        return sum(each.keywords for each in scores.values()) / posts if posts else None

    def difference(self, method: str, other: str, metric: str) -> Interval | None:
        ours, theirs = self.series(method, metric), self.series(other, metric)
        differences = tuple(value - theirs[week] for week, value in ours.items() if week in theirs)
        return _interval(differences) if len(differences) > 1 else None

    def best(self, metric: str, among: Sequence[str]) -> list[str]:
        """The methods with the best mean, to the digits that are shown."""
        means = {method: self.mean(method, metric) for method in among}
        shown = {method: round(mean, digits(metric)) for method, mean in means.items() if mean is not None}
        choose = min if metric in LOWER_IS_BETTER else max
        return [method for method, mean in shown.items() if mean == choose(shown.values())]

    def means(self) -> dict[str, dict[str, float]]:
        return {
            method: {metric: round(mean, 4) for metric in TITLES if (mean := self.mean(method, metric)) is not None}
            for method in self.methods
        }
