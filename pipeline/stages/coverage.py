"""Stage: how often each tier of coverage agrees with the model-labelled judgements."""

from datetime import date
from pathlib import Path

import pandas as pd

from keyset.corpus.words import words_of
from keyset.settings import Settings
from keyset.storage import write_json
from keyset.trends.archive import TIERS
from keyset.trends.coverage.judging import judge
from keyset.trends.tables import POSTS, StoredPost, read_rows, shard_path
from keyset.trends.weeks import Survey
from stages import params
from stages.run import REPORTS, run
from stages.trends.paths import SURVEY, TRENDS


class CoverageSettings(Settings):
    """`labels` is a table week,query,covered. The rules were chosen on the `development_weeks`."""

    labels: Path
    development_weeks: tuple[date, ...] = ()


def coverage() -> None:
    settings = params.section("coverage", CoverageSettings)
    survey = Survey.model_validate_json(SURVEY.read_bytes())
    labels = pd.read_csv(settings.labels, dtype=str, keep_default_na=False)
    rows = []
    for week in survey.weeks:
        if queries := list(labels.loc[labels["week"] == str(week.start), "query"]):
            shards = (read_rows(POSTS, shard_path(TRENDS / "posts", week.start, shard)) for shard in week.shards)
            posts = (StoredPost._make(row) for shard in shards for row in shard)
            judged = judge(queries, posts, words_of(week.language), survey.aliases, week.start.year)
            rows += [(str(week.start), query, judgement.tier) for query, judgement in judged.items()]
    frame = labels[labels["covered"] != "unsure"].merge(
        pd.DataFrame(rows, columns=["week", "query", "tier"], dtype=str)
    )
    chosen_on = frame["week"].isin(list(map(str, settings.development_weeks)))
    parts = {"all": frame, "development": frame[chosen_on], "held_out": frame[~chosen_on]}
    write_json(REPORTS / "coverage.json", {name: agreement(part) for name, part in parts.items() if len(part)})


def agreement(frame: pd.DataFrame) -> dict[str, float]:
    """Counts, and shares in percent. A share of nothing is left out."""
    table = pd.crosstab(frame["tier"], frame["covered"]).reindex(index=TIERS, columns=["yes", "no"], fill_value=0)
    sizes = table.sum(axis=1)
    shares = {
        "false_none": (table.loc["none", "yes"], sizes["none"]),
        "gaps_kept": (table.loc["none", "no"], table["no"].sum()),
        "covered_right": (table.loc["covered", "yes"], sizes["covered"]),
        "probably_right": (table.loc["probably", "yes"], sizes["probably"]),
    }
    counts = {tier: int(size) for tier, size in sizes.items()}
    return counts | {name: round(float(100 * part / whole), 1) for name, (part, whole) in shares.items() if whole}


if __name__ == "__main__":
    run(coverage)
