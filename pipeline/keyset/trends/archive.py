"""The record of a finished week. It holds all that a report needs, so it outlives the input files."""

import json
from datetime import date
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel, model_validator

from keyset.errors import KeysetError
from keyset.storage import write_text
from keyset.trends.weeks import Week

FORMAT, VERSION = "trends-week", 2

Tier = Literal["covered", "probably", "none"]
TIERS: tuple[Tier, ...] = get_args(Tier)


class Scores(BaseModel):
    """`keywords` is the sum of the counts, and `frequencies` follow the order of the week's queries."""

    keywords: float
    frequencies: list[float]
    metrics: dict[str, float | None]


class MethodResult(BaseModel):
    """`counts` is the week's Parquet file, relative to the archive."""

    counts: str
    top: int | None
    settings: dict[str, Any]
    all: Scores
    at_budget: Scores | None = None


class Coverage(BaseModel):
    """The posts that cover a phrase, by outlet, and the one that matches it best."""

    outlets: dict[str, int] = {}
    example: str = ""
    example_outlet: str = ""
    headline: str = ""
    link: str = ""
    day: date | None = None


class QueryNote(BaseModel):
    """`nearest` is the keyword that shares most words with the query, and `earlier` a post from just before."""

    query: str
    weight: float
    tier: Tier
    covered: bool
    found: bool = False
    nearest: str = ""
    coverage: Coverage = Coverage()
    earlier: Coverage | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """It had two tiers."""
        return {"tier": "covered" if stored["covered"] else "none"} | stored if isinstance(stored, dict) else stored


class Rise(BaseModel):
    """A story: `keyword` names it, and `related` are its other phrases."""

    keyword: str
    related: list[str] = []
    before: float
    now: float
    coverage: Coverage = Coverage()


class WeekRecord(BaseModel):
    """`key` is a digest of all that the record was made from. `rising` is None without a week before.

    A week that is unfinished, or has no searches, has a briefing and no `methods`.
    """

    format: str = FORMAT
    version: int = VERSION
    key: str
    week: Week
    budget: int
    match: str
    lead: str
    methods: dict[str, MethodResult]
    queries: list[QueryNote]
    rising: list[Rise] | None


def record_path(root: Path, week: date, *, scored: bool = True) -> Path:
    return root / ("weeks" if scored else "briefings") / f"{week}.json"


def write_record(root: Path, record: WeekRecord) -> None:
    path = record_path(root, record.week.start, scored=bool(record.methods))
    write_text(path, record.model_dump_json(indent=1) + "\n")


def read_record(path: Path) -> WeekRecord:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT and stored["version"] > VERSION:
            raise KeysetError(f"{path} was written by a later release of keyset. Upgrade keyset to read it.")
        return WeekRecord.model_validate(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise KeysetError(f"{path} is not the record of a week. Move it away, and the week is scored again.") from error


def read_archive(root: Path) -> list[WeekRecord]:
    """The scored weeks."""
    return [read_record(path) for path in sorted((root / "weeks").glob("????-??-??.json"))]


def read_briefed(root: Path) -> list[WeekRecord]:
    """The weeks that have a briefing, and no scores yet."""
    paths = sorted((root / "briefings").glob("????-??-??.json"))
    return [read_record(path) for path in paths if not (root / "weeks" / path.name).exists()]
