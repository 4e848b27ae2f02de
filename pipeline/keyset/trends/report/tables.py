"""The records of weeks as tidy frames, from which the report's figures and its CSV files are made."""

from collections.abc import Sequence

import pandas as pd

from keyset.render import markdown
from keyset.scoring.searches import METRICS
from keyset.trends.archive import WeekRecord
from keyset.trends.coverage.queries import is_fixture
from keyset.trends.weeks import Week

NO_FIXTURES = "nouk_without_fixtures"
MEASURES = [*METRICS, NO_FIXTURES]


def scores_frame(records: Sequence[WeekRecord], *, at_budget: bool = False) -> pd.DataFrame:
    """One row for each scored week and method. An undefined metric is NaN."""
    rows = []
    for record in records:
        fixtures = list(map(is_fixture, record.week.queries))
        facts = {"posts": None if record.week.given else record.week.posts, "queries": len(fixtures)}
        for method, result in record.methods.items():
            if scores := result.at_budget if at_budget else result.all:
                unmatched = sum(not (f or is_one) for f, is_one in zip(scores.frequencies, fixtures, strict=True))
                own = {"keywords": scores.keywords, "budget": record.budget, "fixtures": sum(fixtures)}
                rows.append(
                    {"week": record.week.start, "method": method, NO_FIXTURES: unmatched} | scores.metrics | facts | own
                )
    numbers = [*MEASURES, "posts", "queries", "keywords", "budget", "fixtures"]
    return pd.DataFrame(rows, columns=["week", "method", *numbers]).astype(dict.fromkeys(numbers, float))


def weekly_frame(records: Sequence[WeekRecord]) -> pd.DataFrame:
    at_budget = scores_frame(records, at_budget=True)[["week", "method", "budget", *MEASURES]]
    frame = scores_frame(records).drop(columns="budget")
    frame = frame.merge(at_budget, "left", ["week", "method"], suffixes=("", "_at_budget"))
    first = ["week", "method", *METRICS, "posts", "queries", "budget", *(f"{each}_at_budget" for each in METRICS)]
    return frame[[*first, "fixtures", NO_FIXTURES, f"{NO_FIXTURES}_at_budget"]]


def queries_frame(records: Sequence[WeekRecord]) -> pd.DataFrame:
    """The join behind the metrics: each query's weight, how many posts gave it as a keyword, and its tier."""
    methods = list(dict.fromkeys(method for record in records for method in record.methods))
    rows = [
        {
            "week": record.week.start,
            "query": note.query,
            "weight": note.weight,
            "posts_with_its_words": None if record.week.given else sum(note.coverage.outlets.values()),
            **{method: result.all.frequencies[at] for method, result in record.methods.items()},
            "coverage": note.tier,
        }
        for record in records
        for at, note in enumerate(record.queries)
    ]
    return pd.DataFrame(rows, columns=["week", "query", "weight", "posts_with_its_words", *methods, "coverage"])


def weeks_frame(weeks: Sequence[tuple[Week, str]]) -> pd.DataFrame:
    rows = [
        week.model_dump()
        | {"week": week.start, "status": status, "outlets": len(week.outlets), "queries": len(week.queries)}
        for week, status in weeks
    ]
    header = ["week", "status", "posts", "repeats", "outlets", "post_days", "queries", "search_days", "search_hours"]
    return pd.DataFrame(rows, columns=header)


def filled_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A Markdown table without the columns that are empty in every row, and nothing if there are no rows."""
    frame = pd.DataFrame(rows, columns=list(header), dtype=object)
    frame = frame.loc[:, (frame != "").any()]
    return markdown.table(list(frame.columns), frame.to_numpy().tolist()) if rows else ""
