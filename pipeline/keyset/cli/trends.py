"""keyset trends"""

from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Option

from keyset.errors import KeysetError

_DATE = ["%Y-%m-%d"]
_FILES = "Reading files"


def trends(
    searches: Annotated[list[Path], Option(help="A Trends export, a folder of them, or a table week,query,weight.")],
    output: Annotated[Path, Option(help="The folder for report.md and weekly.csv. A later run resumes from it.")],
    posts: Annotated[list[Path] | None, Option(help="A file or folder of posts. May be repeated.")] = None,
    keywords: Annotated[Path | None, Option(help="In place of posts, a table date,keyword,count.")] = None,
    method: Annotated[list[str] | None, Option(help="May be repeated; the first leads.", show_default="keyset")] = None,
    top: Annotated[int | None, Option(min=1, help="Most keywords a post.", show_default="the method's own")] = None,
    budget: Annotated[int, Option(min=1, help="Keywords a post in the comparison at an equal number.")] = 3,
    stem: Annotated[bool, Option("--stem", help="Match keywords and queries by stem.")] = False,
    block: Annotated[Path | None, Option(help="A file of phrases that are never keywords, one a line.")] = None,
    references: Annotated[bool, Option(help="Add the chance and every-ngram rows.")] = True,
    model: Annotated[str | None, Option(help="The methods' model: a Hugging Face name or a folder.")] = None,
    jobs: Annotated[int | None, Option(min=1, help="Worker processes.", show_default="all cores")] = None,
    timezone: Annotated[str | None, Option(help="Of weeks, and of times that name none.", show_default="UTC")] = None,
    week_starts: Annotated[str, Option(help="The first day of a week.")] = "sunday",
    first: Annotated[datetime | None, Option(formats=_DATE, help="A day in the first week to score.")] = None,
    last: Annotated[datetime | None, Option(formats=_DATE, help="A day in the last week to score.")] = None,
    week: Annotated[
        datetime | None, Option(formats=_DATE, help="The week of an export that has no date.", rich_help_panel=_FILES)
    ] = None,
    date_column: Annotated[str | None, Option(help="The posts' dates.", rich_help_panel=_FILES)] = None,
    text_column: Annotated[
        list[str] | None, Option(help="Their text. May be repeated.", rich_help_panel=_FILES)
    ] = None,
    outlet_column: Annotated[str | None, Option(help="Their outlets.", rich_help_panel=_FILES)] = None,
    date_order: Annotated[str | None, Option(help="dmy or mdy, for 03/04/2021.", rich_help_panel=_FILES)] = None,
    encoding: Annotated[str | None, Option(help="If it is not recognised.", rich_help_panel=_FILES)] = None,
) -> None:
    """Score the keywords of posts against what people searched for, week by week."""
    if bool(posts) == bool(keywords):
        raise KeysetError("Give either --posts or --keywords.")
    if keywords and (method or top or model):
        raise KeysetError("--method, --top and --model apply to --posts: the keywords are already extracted.")

    from keyset.cli.trends_run import chosen_methods, run
    from keyset.readers.blocklist import read_block_list
    from keyset.trends.settings import GIVEN, Counting, Sources, default_method

    sources = {
        "searches": searches,
        "posts": posts or [],
        "keywords": keywords,
        "timezone": timezone,
        "week_starts": week_starts.lower(),
        "first": first and first.date(),
        "last": last and last.date(),
        "undated_week": week and week.date(),
        "date_column": date_column,
        "text_columns": text_column or (),
        "outlet_column": outlet_column,
        "date_order": date_order,
        "encoding": encoding,
    }
    methods = (
        {GIVEN: default_method(GIVEN)} if keywords else chosen_methods(method or ["keyset"], top, model, references)
    )
    counting = Counting(
        methods=methods,
        budget=budget,
        match="stem" if stem else "exact",
        block=tuple(read_block_list(block)) if block else (),
    )
    run(Sources.parse(sources, where="Options"), counting, output, jobs)
