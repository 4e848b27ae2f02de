"""`keyset trends`."""

import os
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from keyset.cli import extraction_options as shared
from keyset.errors import KeysetError
from keyset.text.languages import checked_language

_BUDGET = 3


class Weekday(StrEnum):
    sunday = "sunday"
    monday = "monday"
    tuesday = "tuesday"
    wednesday = "wednesday"
    thursday = "thursday"
    friday = "friday"
    saturday = "saturday"


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    ymd = "ymd"


def _day(meaning: str) -> Any:
    return Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=meaning)


def _name(meaning: str) -> Any:
    return Option(metavar="NAME", help=meaning)


def _number(meaning: str) -> Any:
    return Option(min=1, max=1_000_000, metavar="N", help=meaning)


def trends(
    output: Annotated[
        Path, Option(metavar="DIR", help="For briefing.html, report.md and weekly.csv. A later run resumes from it.")
    ],
    searches: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="A Trends export, a folder of them, or a table week,query,weight."),
    ] = None,
    posts: Annotated[list[Path] | None, Option(metavar="PATH", help="A file or folder. Can be repeated.")] = None,
    keywords: Annotated[Path | None, Option(metavar="PATH", help="In place of posts: date,keyword,count.")] = None,
    method: Annotated[list[str] | None, _name("Can be repeated; the first leads.  [default: keyset]")] = None,
    top: Annotated[int | None, _number("Most keywords a post.  [default: the method's own]")] = None,
    budget: Annotated[int | None, _number(f"Keywords a post in the equal comparison.  [default: {_BUDGET}]")] = None,
    queries: Annotated[int, _number("How many of a week's top searches count.")] = 25,
    aliases: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Names for one thing on each line: Spurs, Tottenham")
    ] = None,
    stem: Annotated[bool, Option("--stem", help="Match keywords and queries by stem.")] = False,
    block: shared.Block = None,
    references: Annotated[bool, Option(help="Add the chance and every-ngram rows.")] = True,
    language: shared.Language = "auto",
    weights: shared.Weights = None,
    model: shared.Model = None,
    assignments: shared.Assignments = None,
    jobs: shared.Jobs = None,
    timezone: Annotated[str | None, _name("Of weeks, and of times that name none.  [default: UTC]")] = None,
    week_starts: Annotated[
        Weekday, Option(case_sensitive=False, metavar="DAY", help="The first day of a week.")
    ] = Weekday.sunday,
    first: Annotated[datetime | None, _day("A day in the first week to score.")] = None,
    last: Annotated[datetime | None, _day("A day in the last week to score.")] = None,
    week: Annotated[datetime | None, _day("The week of an export that has no date.")] = None,
    date_column: Annotated[str | None, _name("The posts' column of dates.")] = None,
    text_column: Annotated[list[str] | None, _name("Their column of text. Can be repeated.")] = None,
    outlet_column: Annotated[str | None, _name("Their column of outlets.")] = None,
    sheet: shared.Sheet = None,
    searches_sheet: Annotated[str | None, _name("The sheet of a workbook of searches.")] = None,
    date_order: Annotated[DateOrder | None, Option(case_sensitive=False, help="How to read 03/04/21.")] = None,
    encoding: shared.Encoding = None,
) -> None:
    """Find what people searched for and no post covered, and score keywords against the searches, week by week."""
    if bool(posts) == bool(keywords):
        raise KeysetError("Give either --posts or --keywords.")
    if keywords and (method or top or model or weights or assignments):
        raise KeysetError("--method, --top, --model, --weights and --set apply to --posts, and not to --keywords.")
    if top and budget and budget > top:
        raise KeysetError(f"--budget {budget} is more than --top {top}, the most keywords that a post may have.")

    # Arrow's own allocator keeps what it frees, in every worker. It reads this when it is first imported.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    from keyset.cli.trends_run import chosen_methods, run
    from keyset.trends.settings import GIVEN, Counting, Sources, default_method

    sources = {
        "searches": searches or [],
        "queries": queries,
        "aliases": aliases or [],
        "sheet": sheet,
        "searches_sheet": searches_sheet,
        "posts": posts or [],
        "keywords": keywords,
        "timezone": timezone,
        "week_starts": week_starts.value,
        "first": first and first.date(),
        "last": last and last.date(),
        "undated_week": week and week.date(),
        "date_column": date_column,
        "text_columns": text_column or (),
        "outlet_column": outlet_column,
        "date_order": date_order and date_order.value,
        "encoding": encoding,
    }
    settings = shared.method_settings(method or ["keyset"], model, assignments, weights)
    counting = Counting(
        methods={GIVEN: default_method(GIVEN)} if keywords else chosen_methods(settings, top, references),
        budget=budget or min(_BUDGET, top or _BUDGET),
        match="stem" if stem else "exact",
        block=shared.blocked(block),
        language=checked_language(language),
    )
    run(Sources.parse(sources, where="Options"), counting, output, jobs)
