"""Stage: posts without repeats in weekly shards, and each week's top queries."""

from datetime import UTC, datetime

from keyset.stages import params
from keyset.stages.run import run
from keyset.stages.trends.paths import SURVEY, TRENDS
from keyset.storage import write_text
from keyset.trends.settings import Sources
from keyset.trends.survey import survey


def split() -> None:
    found = survey(params.section("trends_split", Sources), TRENDS / "posts", datetime.now(UTC))
    write_text(SURVEY, found.model_dump_json(indent=1) + "\n")


if __name__ == "__main__":
    run(split)
