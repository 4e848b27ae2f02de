"""Tables of F1 and diversity, with the published rows beside ours."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from keyset.extractors.supervised import label
from keyset.render import markdown
from keyset.scoring.f1 import CUTOFFS
from stages.reports.benchmarks.comparison import Comparison
from stages.reports.setmatch import published


def triple(values: Iterable[float]) -> str:
    return " / ".join(f"{value:.1f}" for value in values)


def _table(ours: pd.DataFrame, *others: pd.DataFrame) -> str:
    """A row is blank under a column that it lacks."""
    rows = pd.concat([ours.rename(index=label), *(each for each in others if len(each))]).fillna("")
    return markdown.table(["Method", *rows.columns], rows.itertuples())


def _triples(scores: Comparison, values: pd.DataFrame) -> pd.DataFrame:
    return scores.pivot(values.apply(triple, axis=1).where(values.notna().all(axis=1)))


def _published(scores: Comparison, figures: Mapping[str, Any], methods: Iterable[str]) -> pd.DataFrame:
    """The triples of those methods that the paper reports on every benchmark in the mean."""
    rows = pd.DataFrame(figures).T.reindex(index=list(methods), columns=scores.benchmarks)
    return rows.dropna(subset=scores.averaged).rename(index="{}, published".format)


def _published_f1(scores: Comparison, *methods: str) -> pd.DataFrame:
    rows = _published(scores, published.F1, methods)
    means = [f"{np.mean(row):.1f}" for row in rows[scores.averaged].to_numpy().tolist()]
    return rows.map(triple, na_action="ignore").assign(**{_mean_title(scores): means})


def _mean_title(scores: Comparison) -> str:
    return "Mean" if scores.averaged == scores.benchmarks else f"Mean of {', '.join(scores.averaged)}"


def headline_table(scores: Comparison) -> str:
    ours, means = _triples(scores, scores.at_cutoffs("headline")), scores.means()
    ours[_mean_title(scores)] = means["mean"].map(markdown.with_interval)
    ours[f"`{scores.methods[0]}` leads by (paired)"] = means["lead"].iloc[1:].apply(markdown.with_interval, spec="+.1f")
    return _table(ours, _published_f1(scores, "setmatch", "jointgl", "keygames", "mderank", "embedrank"))


def protocol_table(scores: Comparison, protocol: str) -> str:
    f1 = scores.at_cutoffs(protocol)
    ours = _triples(scores, f1)
    ours[_mean_title(scores)] = (
        scores.pivot(f1.mean(axis=1))[scores.averaged].mean(axis=1).dropna().map("{:.1f}".format)
    )
    theirs = {"repeats": ("setmatch", "jointgl"), "micro": ("keygames",)}
    return _table(ours, _published_f1(scores, *theirs.get(protocol, ())))


def interval_table(scores: Comparison, benchmark: str) -> str:
    columns = [f"F1@{k}" for k in CUTOFFS]
    ours = pd.DataFrame(scores.cells["intervals"].tolist(), scores.cells.index, columns).map(markdown.with_interval)
    for title, measure in {"Precision": "p", "Recall": "r"}.items():
        ours[title] = scores.at_cutoffs("headline", measure).apply(triple, axis=1)
    figures = {f"{method}, published": published.F1[method].get(benchmark) for method in ("setmatch", "jointgl")}
    theirs = pd.DataFrame(figures, index=columns).T.dropna().map("{:.2f}".format)
    return _table(ours.xs(benchmark, level="benchmark"), theirs)


def diversity_table(scores: Comparison, statistics: dict[str, Any]) -> str:
    gold = pd.DataFrame({name: triple(own["diversity"].values()) for name, own in statistics.items()}, index=["gold"])
    theirs = _published(scores, published.DIVERSITY, published.DIVERSITY).map(triple, na_action="ignore")
    return _table(_triples(scores, scores.cells.filter(like="diversity.")), gold, theirs)


def against_the_paper(scores: Comparison) -> str:
    theirs = pd.DataFrame(published.F1["setmatch"], index=CUTOFFS).T.reindex(scores.averaged).dropna()
    if theirs.empty or "keyset" not in scores.methods:
        return ""
    ours = scores.at_cutoffs("headline").loc["keyset"].loc[theirs.index].set_axis(CUTOFFS, axis=1)
    behind = [f"{name} F1@{k}" for (name, k), is_behind in (ours <= theirs).stack().items() if is_behind]
    return (
        f"`keyset` is above SetMatch's published F1 in {theirs.size - len(behind)} of {theirs.size} cells"
        + (f", and not in {', '.join(behind)}. " if behind else ". ")
        + f"The paper's mean is {theirs.mean(axis=None):.1f}, and it uses no labels, while `keyset` is supervised."
    )
