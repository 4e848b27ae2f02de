"""Tables of F1 and diversity, with the published rows beside ours."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from keyset.extractors.supervised import label
from keyset.render import markdown
from keyset.scoring.f1 import CUTOFFS
from stages.reports.setmatch import published


def triple(values: Any) -> str:
    return " / ".join(f"{value:.1f}" for value in values)


def at_cutoffs(scores: dict[str, float], measure: str = "f1") -> list[float]:
    return [scores[f"{measure}@{k}"] for k in CUTOFFS]


def published_mean(method: str, benchmarks: list[str]) -> float | None:
    """None unless the paper reports this method on all of these benchmarks."""
    row = published.F1[method]
    return fmean(value for name in benchmarks for value in row[name]) if set(benchmarks) <= set(row) else None


def _published_rows(scores: dict[str, Any], methods: list[str]) -> list[list[str]]:
    return [
        [f"{method}, published", *_cells(published.F1[method], scores), f"{mean:.1f}"]
        for method in methods
        if (mean := published_mean(method, scores["averaged"])) is not None
    ]


def _cells(row: Mapping[str, Any], scores: dict[str, Any]) -> list[str]:
    """A published row is blank under a benchmark that its paper lacks."""
    return [triple(row.get(name, ())) for name in scores["benchmarks"]]


def _mean_title(scores: dict[str, Any]) -> str:
    return (
        "Mean" if len(scores["averaged"]) == len(scores["benchmarks"]) else f"Mean of {', '.join(scores['averaged'])}"
    )


def headline_table(scores: dict[str, Any]) -> str:
    ours = [
        [
            label(method),
            *(triple(at_cutoffs(each[method]["headline"])) for each in scores["benchmarks"].values()),
            markdown.with_interval(own["mean"]),
            markdown.with_interval(own["lead"], "+.1f") if at else "",
        ]
        for at, (method, own) in enumerate(scores["means"].items())
    ]
    theirs = [
        [*row, ""] for row in _published_rows(scores, ["setmatch", "jointgl", "keygames", "mderank", "embedrank"])
    ]
    leader = next(iter(scores["means"]))
    header = ["Method", *scores["benchmarks"], _mean_title(scores), f"`{leader}` leads by (paired)"]
    return markdown.table(header, ours + theirs)


def protocol_table(scores: dict[str, Any], protocol: str) -> str:
    rows = []
    for method in scores["means"]:
        cells = {name: at_cutoffs(each[method][protocol]) for name, each in scores["benchmarks"].items()}
        mean = fmean(fmean(cells[name]) for name in scores["averaged"])
        rows.append([label(method), *map(triple, cells.values()), f"{mean:.1f}"])
    theirs = _published_rows(scores, ["setmatch", "jointgl"]) if protocol == "repeats" else []
    return markdown.table(["Method", *scores["benchmarks"], _mean_title(scores)], rows + theirs)


def interval_table(benchmark: str, methods: dict[str, Any]) -> str:
    rows = [
        [
            label(method),
            *map(markdown.with_interval, own["intervals"]),
            *(triple(at_cutoffs(own["headline"], measure)) for measure in "pr"),
        ]
        for method, own in methods.items()
    ]
    rows += [
        [f"{method}, published", *(f"{value:.2f}" for value in published.F1[method][benchmark]), "", ""]
        for method in ("setmatch", "jointgl")
        if benchmark in published.F1[method]
    ]
    return markdown.table(["Method", *(f"F1@{k}" for k in CUTOFFS), "Precision", "Recall"], rows)


def diversity_table(scores: dict[str, Any], statistics: dict[str, Any]) -> str:
    benchmarks = list(scores["benchmarks"])
    rows = [
        [label(method), *(triple(each[method]["diversity"].values()) for each in scores["benchmarks"].values())]
        for method in scores["means"]
    ]
    rows.append(["gold", *(triple(statistics[name]["diversity"].values()) for name in benchmarks)])
    rows += [
        [f"{method}, published", *_cells(row, scores)]
        for method, row in published.DIVERSITY.items()
        if set(scores["averaged"]) <= set(row)
    ]
    return markdown.table(["Method", *benchmarks], rows)


def against_the_paper(scores: dict[str, Any], label_free_mean: float) -> str:
    benchmarks = scores["averaged"]
    mean = published_mean("setmatch", benchmarks)
    if mean is None or "keyset" not in scores["means"]:
        return ""
    behind = [
        f"{name} F1@{k}"
        for name in benchmarks
        for k, ours, theirs in zip(
            CUTOFFS,
            at_cutoffs(scores["benchmarks"][name]["keyset"]["headline"]),
            published.F1["setmatch"][name],
            strict=True,
        )
        if ours <= theirs
    ]
    cells = len(benchmarks) * len(CUTOFFS)
    return (
        f"`keyset` is above SetMatch's published F1 in {cells - len(behind)} of {cells} cells"
        + (f", and not in {', '.join(behind)}. " if behind else ". ")
        + f"The paper's mean is {mean:.1f}, and it claims to use no labels. "
        f"With no fit to labels, `keyset` has a mean of {label_free_mean:.1f}."
    )
