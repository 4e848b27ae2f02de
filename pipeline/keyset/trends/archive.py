"""The record of a finished week. It holds all that a report needs, so it outlives the input files."""

import json
from datetime import date
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from keyset.errors import KeysetError
from keyset.storage import write_text
from keyset.trends.weeks import Week

FORMAT, VERSION = "trends-week", 1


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
    """The posts that hold all the words of a phrase, by outlet, and the shortest of them."""

    outlets: dict[str, int] = {}
    example: str = ""
    example_outlet: str = ""


class QueryNote(BaseModel):
    """`nearest` is the keyword that shares most words with the query."""

    query: str
    weight: float
    covered: bool
    found: bool
    nearest: str = ""
    coverage: Coverage = Coverage()


class Rise(BaseModel):
    keyword: str
    before: float
    now: float
    coverage: Coverage = Coverage()


class WeekRecord(BaseModel):
    """`key` is a digest of all that the record was made from. `rising` is None without a week before."""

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


def record_path(root: Path, week: date) -> Path:
    return root / "weeks" / f"{week}.json"


def write_record(root: Path, record: WeekRecord) -> None:
    write_text(record_path(root, record.week.start), record.model_dump_json(indent=1) + "\n")


def read_record(path: Path) -> WeekRecord:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT and stored["version"] > VERSION:
            raise KeysetError(f"{path} was written by a later release of keyset. Upgrade keyset to read it.")
        return WeekRecord.model_validate(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise KeysetError(f"{path} is not the record of a week. Move it away, and the week is scored again.") from error


def read_archive(root: Path) -> list[WeekRecord]:
    return [read_record(path) for path in sorted((root / "weeks").glob("????-??-??.json"))]
