"""Tables of the data, the candidates, and what each part of `keyset` contributes."""

from typing import Any

import pandas as pd

from keyset.render import markdown
from stages.reports.benchmarks.results import triple
from stages.reports.setmatch import published

_VARIANTS = {
    "shipped": "As shipped",
    "network": "With the network",
    "no network": "Without the network",
    "no relevance": "Without the encoder (no relevance or coverage)",
    "no coverage": "Without coverage",
    "point-wise": "Point-wise (no redundancy or coverage)",
    "prior alone": "The prior alone",
    "noun phrases only": "Whole noun phrases only, not refitted",
    "greedy": "Greedy search",
    "beam": "Beam search",
    "agent": "The agent",
    "no labels": "No fit to labels",
}


def statistics_table(statistics: dict[str, Any]) -> str:
    header = ["Benchmark", "Documents", "Words", "Gold phrases", "Gold present, truncated", "Gold present, whole"]
    return markdown.table(
        header,
        (
            [name, own["documents"], f"{own['words']:.0f}", f"{own['gold']:.2f}"]
            + [f"{own[share]:.1%}" for share in ("present_truncated", "present")]
            for name, own in statistics.items()
        ),
    )


def recall_table(recall: dict[str, Any], benchmarks: list[str]) -> str:
    ours = pd.DataFrame(recall, index=benchmarks).T.dropna(how="all")
    theirs = pd.DataFrame(published.RECALL).T.reindex_like(ours)
    cells = _formatted(ours, "{0[r@50]:.3f} / {0[r@m]:.3f} ({0[size]:.0f})")
    cells += _formatted(theirs.where(ours.notna()), "; published {0[0]:.3f} / {0[1]:.3f}")
    return markdown.table(["Strategy", *benchmarks], cells.rename(index="`{}`".format).itertuples())


def _formatted(cells: pd.DataFrame, template: str) -> pd.DataFrame:
    return cells.map(template.format, na_action="ignore").astype("string").fillna("")


def variants_table(variants: dict[str, Any]) -> str:
    return markdown.table(
        ["Variant", *variants["shipped"]["f1"], "Mean", "Difference from shipped (paired)"],
        (
            [
                title,
                *map(triple, variants[name]["f1"].values()),
                f"{variants[name]['mean']:.2f}",
                markdown.with_interval(variants[name]["difference"], "+.2f")
                if any(variants[name]["difference"])
                else "",
            ]
            for name, title in _VARIANTS.items()
        ),
    )


def shipped_model(scalars: dict[str, Any]) -> str:
    weights = scalars["point"] | {name: scalars[name] for name in ("redundancy", "coverage")}
    network = "with the network" if "network" in weights else "without the network, which did not earn its place"
    return (
        f"The development splits chose {scalars['search']} search, {network}. The scalars are: "
        + ", ".join(f"`{name}` {value:g}" for name, value in weights.items())
        + "."
    )
