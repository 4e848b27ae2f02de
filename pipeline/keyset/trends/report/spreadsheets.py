"""The report's figures as CSV."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from keyset.render.csv_text import safe_cell
from keyset.scoring.searches import METRICS
from keyset.storage import atomic
from keyset.trends.archive import WeekRecord
from keyset.trends.weeks import Week


def write_weekly(records: Sequence[WeekRecord], path: Path) -> None:
    """One row for each scored week and method. An undefined metric is an empty cell."""
    header = ["week", "method", *METRICS, "posts", "queries", "budget", *(f"{metric}_at_budget" for metric in METRICS)]
    rows = (
        [
            record.week.start,
            method,
            *map(result.all.metrics.get, METRICS),
            None if record.week.given else record.week.posts,
            len(record.week.queries),
            record.budget if result.at_budget else None,
            *map((result.at_budget.metrics if result.at_budget else {}).get, METRICS),
        ]
        for record in records
        for method, result in record.methods.items()
    )
    _write(path, header, rows)


def write_queries(records: Sequence[WeekRecord], path: Path) -> None:
    """The join behind the metrics: each query's weight, and how many posts gave it as a keyword."""
    methods = list(dict.fromkeys(method for record in records for method in record.methods))
    rows = (
        [
            record.week.start,
            note.query,
            note.weight,
            None if record.week.given else sum(note.coverage.outlets.values()),
            *(record.methods[name].all.frequencies[at] if name in record.methods else None for name in methods),
        ]
        for record in records
        for at, note in enumerate(record.queries)
    )
    _write(path, ["week", "query", "weight", "posts_with_its_words", *methods], rows)


def write_weeks(weeks: Sequence[tuple[Week, str]], path: Path) -> None:
    header = ["week", "status", "posts", "repeats", "outlets", "post_days", "queries", "search_days", "search_hours"]
    rows = (
        [
            x.start,
            status,
            x.posts,
            x.repeats,
            len(x.outlets),
            x.post_days,
            len(x.queries),
            x.search_days,
            x.search_hours,
        ]
        for x, status in weeks
    )
    _write(path, header, rows)


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 10) + 0:.12g}"
    return safe_cell(value) if isinstance(value, str) else value
