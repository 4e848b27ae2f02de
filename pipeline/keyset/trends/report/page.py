"""briefing.html: the weeks as an editor would read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from keyset.corpus.pages import write_page
from keyset.corpus.words import words_of
from keyset.trends.archive import TIERS, Tier, WeekRecord
from keyset.trends.report.grouping import Group, grouped
from keyset.trends.report.tables import queries_frame
from keyset.trends.weeks import WEEK

_MOST_LABELS = 5


@dataclass(frozen=True)
class Briefing:
    record: WeekRecord
    groups: dict[Tier, list[Group]]

    def count(self, tier: Tier) -> int:
        return sum(len(group.notes) for group in self.groups[tier])


def briefing_of(record: WeekRecord) -> Briefing:
    words = words_of(record.week.language)
    return Briefing(record, {tier: grouped([x for x in record.queries if x.tier == tier], words) for tier in TIERS})


def latest(records: Sequence[WeekRecord]) -> WeekRecord:
    """Posts often run some days past the searches, and a finished week without searches has no gaps to show."""
    telling = [record for record in records if record.queries or record.week.status == "unfinished"]
    return (telling or records)[-1]


def write_briefing(records: Sequence[WeekRecord], path: Path, about: str = "", quotations: int | None = None) -> None:
    """`records` are in order of date. `quotations` limits how many posts are quoted, for a page that is published."""
    first = latest(records)
    others = [briefing_of(record) for record in reversed(records) if record is not first]
    allowance = iter(range(quotations)) if quotations is not None else None
    write_page(
        path,
        "trends.report:briefing.html.jinja",
        first=briefing_of(first),
        others=others,
        chart=_shares_by_week(records),
        about=about,
        may_quote=lambda: allowance is None or next(allowance, None) is not None,
    )


def _shares_by_week(records: Sequence[WeekRecord]) -> list[dict[str, object]]:
    """Each tier's share of a week's search weight. A week that is missing leaves one empty column."""
    frame = queries_frame(records)
    weights = frame.pivot_table("weight", "week", "coverage", "sum").reindex(columns=list(TIERS)).fillna(0)
    shares = weights.div(weights.sum(axis=1), axis=0).dropna()
    if len(shares) < 2:
        return []
    labelled = set(shares.index[:: -max(1, -(-len(shares) // _MOST_LABELS))])
    shares = shares.reindex(sorted({*shares.index, *(week + WEEK for week in shares.index[:-1])}))
    return [
        {"week": week, "labelled": week in labelled, "shares": {} if pd.isna(row).any() else row.to_dict()}
        for week, row in shares.iterrows()
    ]
