"""What the experiments found, and the cells that every table makes of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from keyset.render.markdown import with_interval
from keyset.scoring.f1 import CUTOFFS, Protocol, document_f1
from keyset.scoring.intervals import bootstrap
from stages.experiments.runs import AgentsSettings

_TITLES = {"inspec": "Inspec", "duc2001": "DUC2001", "semeval2010": "SemEval2010", "kpcrowd": "KPCrowd"}
MISSING = "–"
AUTHORS = "jointgl-authors"
DOCUMENT = ["corpus", "id"]
F1 = [f"f1@{k}" for k in CUTOFFS]


@dataclass(frozen=True)
class Results:
    """`params` is experiments/params.yaml. The first five frames have the columns run, corpus, id, phrases and gold."""

    params: Mapping[str, Any]
    settings: AgentsSettings
    agents: pd.DataFrame
    development: pd.DataFrame
    selections: pd.DataFrame
    baselines: pd.DataFrame
    candidates: pd.DataFrame
    agreement: pd.DataFrame
    curves: pd.DataFrame


def scored(frame: pd.DataFrame, runs: Iterable[str], protocol: Protocol = "headline") -> dict[str, pd.DataFrame]:
    """Each run's rows with their F1 and its `mean` over the cutoffs, on the documents that all these runs cover."""
    names = list(dict.fromkeys(runs))
    rows = frame[frame.run.isin(names)]
    rows = rows[rows.groupby(DOCUMENT).run.transform("nunique") == len(names)]
    phrases, golds = rows.phrases.tolist(), rows.gold.tolist()
    rows = rows.assign(**{f"f1@{k}": document_f1(phrases, golds, k, protocol) for k in CUTOFFS})
    rows["mean"] = rows[F1].mean(axis=1)
    return {name: rows[rows.run == name] for name in names}


def corpora(rows: pd.DataFrame) -> list[str]:
    return [name for name in _TITLES if name in set(rows.corpus)]


def title(corpus: str) -> str:
    return _TITLES[corpus]


def headings(rows: pd.DataFrame) -> list[str]:
    """Each corpus, with its number of documents."""
    sizes = rows.groupby("corpus").id.nunique()
    return [f"{title(name)} ({sizes[name]})" for name in corpora(rows)]


def joined(values: Iterable[float] | None, spec: str = ".1f") -> str:
    return MISSING if values is None else " / ".join(f"{value:{spec}}" for value in values)


def triples(rows: pd.DataFrame) -> list[str]:
    means = rows.groupby("corpus")[F1].mean()
    return [joined(means.loc[name]) for name in corpora(rows)]


def by_draw(rows: pd.DataFrame, column: str = "mean") -> pd.Series:
    """The mean over corpora, each counting the same, for each seed."""
    return rows.pivot_table(column, "draw", "corpus").mean(axis=1)


def spread(values: pd.Series, spec: str = ".1f") -> str:
    """The mean over seeds, and their standard deviation if there are several."""
    return f"{values.mean():{spec}}" + (f" ± {values.std():{spec}}" if len(values) > 1 else "")


def interval(values: pd.Series, spec: str) -> str:
    """Of a series indexed by corpus and id. Each corpus is resampled apart."""
    groups = [each for _, each in values.dropna().groupby("corpus")]
    return with_interval(bootstrap(*groups), spec) if groups else MISSING


def lead(rows: pd.DataFrame, other: pd.DataFrame) -> str:
    """The paired difference in mean F1, with each document averaged over its seeds."""
    if rows is other:
        return MISSING
    return interval(rows.groupby(DOCUMENT)["mean"].mean() - other.groupby(DOCUMENT)["mean"].mean(), "+.1f")
