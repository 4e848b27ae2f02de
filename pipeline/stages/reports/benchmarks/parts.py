"""Tables of the data and the candidates."""

from typing import Any

import pandas as pd

from keyset.render import markdown
from stages.reports.setmatch import published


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
