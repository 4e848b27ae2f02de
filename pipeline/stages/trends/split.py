"""Stage: posts without repeats in weekly shards, and each week's top queries."""

from datetime import UTC, datetime

from keyset.storage import write_text
from keyset.trends.settings import Sources
from keyset.trends.survey import survey
from stages import params
from stages.run import run
from stages.trends.paths import SURVEY, TRENDS


def split() -> None:
    found = survey(params.section("trends_split", Sources), TRENDS / "posts", datetime.now(UTC))
    write_text(SURVEY, found.model_dump_json(indent=1) + "\n")


if __name__ == "__main__":
    run(split)
