"""The tables that compare methods."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from keyset.corpus.pages import figure
from keyset.render import markdown
from keyset.scoring.searches import ndcg
from keyset.trends.archive import WeekRecord
from keyset.trends.report.summary import PAPER_METRICS, TITLES, View, digits
from keyset.trends.report.tables import NO_FIXTURES, filled_table
from keyset.trends.settings import CHANCE, EVERY_NGRAM, GIVEN, POOLED

_DESCRIPTIONS = {
    CHANCE: "Phrases of up to 3 words, drawn at random from the post",
    EVERY_NGRAM: "Every phrase of up to 5 words: the most that copying from posts can find",
    GIVEN: "Counts from another tool",
    POOLED[0]: "KeyBERT against the mean embedding of the day's posts",
    POOLED[1]: "KeyBERT against the mean embedding of the week's posts",
}


def scores_table(view: View) -> str:
    """Mean ± standard deviation over weeks, with the best of several extractors in bold."""
    several = len(view.extractors) > 1
    metrics = [metric for metric in TITLES if metric != NO_FIXTURES or view.frame["fixtures"].any()]
    best = {metric: view.best(metric, view.extractors) if several else [] for metric in metrics}

    def cell(method: str, metric: str) -> str:
        mean, deviation, defined = view.summary.loc[method, metric]
        if not defined:
            return "undefined"
        text = f"{mean:.{digits(metric)}f}"
        text = f"**{text}**" if method in best[metric] else text
        text += f" ± {deviation:.{digits(metric)}f}" if defined > 1 else ""
        undefined = int(view.weeks[method] - defined)
        return text + (f" ({undefined} undefined)" if undefined else "")

    each = view.keywords_a_post.dropna().map(figure)
    rows = [
        [f"`{method}`", view.weeks[method], each.get(method, ""), *(cell(method, metric) for metric in metrics)]
        for method in view.methods
    ]
    return filled_table(["Method", "Weeks", "Keywords a post", *map(TITLES.__getitem__, metrics)], rows)


def differences_table(view: View, lead: str) -> str:
    others = [method for method in view.methods if method != lead]
    if not others or view.weeks.get(lead, 0) < 2:
        return ""

    def cell(other: str, metric: str) -> str:
        interval = view.difference(lead, other, metric)
        if interval is None:
            return "undefined"
        text = markdown.with_interval(interval, f"+.{digits(metric)}f")
        return f"**{text}**" if interval.low > 0 or interval.high < 0 else text

    rows = [[f"`{other}`", *(cell(other, metric) for metric in PAPER_METRICS)] for other in others]
    return markdown.table([f"`{lead}` minus", *(TITLES[metric] for metric in PAPER_METRICS)], rows)


def methods_table(records: Sequence[WeekRecord]) -> str:
    results = {method: result for record in records for method, result in record.methods.items()}
    rows = [
        [
            f"`{method}`",
            results[method].top or "all",
            markdown.escape(", ".join(f"{name}={value}" for name, value in results[method].settings.items())),
            _DESCRIPTIONS.get(method, ""),
        ]
        for method in View(records).methods
    ]
    return filled_table(["Method", "Most keywords a post", "Settings", "Note"], rows)


def random_order(records: Sequence[WeekRecord]) -> str:
    weights = [np.array(list(record.week.queries.values())) for record in records]
    values = [value for w in weights if (value := ndcg(w, np.zeros_like(w))) is not None]
    if not values:
        return ""
    return f"A random order of the queries has an NDCG of {fmean(values):.3f}, and Kendall and Spearman of 0."
