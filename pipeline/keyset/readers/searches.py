"""What people searched for, from any Google Trends export or a plain table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import pairwise
from pathlib import Path
from typing import Literal

from keyset.errors import KeysetError
from keyset.readers.cells import cell_number, cell_phrase, shown, thousands_mark
from keyset.readers.dates import DateColumn, DateOrder
from keyset.readers.exports import RisingListError, TopList, day_in_week, highest, interest, related_list
from keyset.readers.files import input_files, warn
from keyset.readers.hourly import HOURLY_COLUMNS, hourly_lists, is_hourly
from keyset.readers.kinds import FEEDS, KEYED, TABLES, ending
from keyset.readers.table import Table, open_table
from keyset.readers.zones import time_zone
from keyset.settings import Settings

_WEEK_COLUMNS = ("week", "week start", "date", "day")
_QUERY_COLUMNS = ("query", "search", "keyword", "term")
_WEIGHT_COLUMNS = ("weight", "search interest", "interest", "value")
# The query, its traffic and its start, in the Trending now table and in the feed.
_TRENDING_COLUMNS = (("Trends", "Search volume", "Started"), ("title", "approx_traffic", "pubDate"))
_EXPECTED = (*_WEEK_COLUMNS, *_QUERY_COLUMNS, *_WEIGHT_COLUMNS, *_TRENDING_COLUMNS[0], *HOURLY_COLUMNS)

_HOURLY_RANKS = 20
_TRAFFIC = re.compile(r"(.+?) ?([KM]?) ?\+?")
_MULTIPLES = {"": 1, "K": 1e3, "M": 1e6}


@dataclass(frozen=True, slots=True)
class Search:
    """A `weekly` row is part of a week's list, and `day` is any day in it.

    A query's `daily` rows add up to its weight in that list. `sampled` rows add up too, on no scale of the user's.
    `feed` marks a row of Google's feed, which lists only the newest trends.
    """

    day: date
    query: str
    weight: float
    kind: Literal["weekly", "daily", "sampled"]
    hour: int | None = None
    feed: bool = field(default=False, compare=False)


class SearchOptions(Settings):
    """Days and hours come out in `timezone`. `week` is any day in the week of an export that has no date."""

    timezone: str = "UTC"
    week: date | None = None
    date_order: DateOrder | None = None
    sheet: str | None = None
    encoding: str | None = None


@dataclass
class _Seen:
    """Exports overlap, so each trend and each hour's list is remembered across all the files."""

    trends: dict[tuple[str, datetime], Search] = field(default_factory=dict)
    hours: set[int] = field(default_factory=set)


def read_searches(paths: Path | Sequence[Path], options: SearchOptions, skipped: Counter[str]) -> Iterator[Search]:
    """Stream the searches of files or folders. Rows that give none are counted in `skipped`."""
    seen = _Seen()
    for path in [paths] if isinstance(paths, Path) else paths:
        yield from _searches_at(path, options, seen, skipped)
    yield from seen.trends.values()


def _searches_at(path: Path, options: SearchOptions, seen: _Seen, skipped: Counter[str]) -> Iterator[Search]:
    zone = time_zone(options.timezone)
    undated: list[Path] = []
    files = input_files(path, TABLES | {".txt"})
    rising = 0
    for file in files:
        try:
            source = _open(file, options, skipped)
        except RisingListError:
            # Google offers the two lists side by side, so a folder of downloads often holds both.
            if (rising := rising + 1) == len(files):
                raise
            skipped["file of rising queries"] += 1
            continue
        if isinstance(source, TopList):
            day = day_in_week(file, source.title, options.date_order, options.week)
            day = day or _given_week(file, options, undated)
            yield from (Search(day, query, weight, "weekly") for query, weight in source.weights.items())
        elif not source.columns and (file != path or ending(file) in FEEDS):
            skipped["empty file"] += 1
        elif is_hourly(source):
            yield from _hourly(source, options, seen.hours, skipped)
        elif names := next((names for names in _TRENDING_COLUMNS if source.find(names[1])), None):
            is_feed = names == _TRENDING_COLUMNS[1]
            for started, query, traffic in _trending(source, names, options, skipped):
                key, local = (query.casefold(), started), started.astimezone(zone)
                if key not in seen.trends or traffic > seen.trends[key].weight:
                    seen.trends[key] = Search(local.date(), query, traffic, "sampled", local.hour, is_feed)
        else:
            yield from _plain(source, options, skipped)
    if options.week and not undated:
        warn(f"--week was not used: {path} has dates of its own. To choose weeks, give --first and --last.")


def _open(file: Path, options: SearchOptions, skipped: Counter[str]) -> Table | TopList:
    if ending(file) not in KEYED and (related := related_list(file, options.encoding, options.sheet, skipped)):
        return related
    table = open_table(file, _EXPECTED, options.encoding, options.sheet)
    if table.find(*_WEEK_COLUMNS) or not (table.find(*_QUERY_COLUMNS) and table.find(*_WEIGHT_COLUMNS)):
        return table
    # Only its name tells a rising Explore export from a top one.
    if re.search(r"(?<![a-z])rising", file.name.lower()) and "top-queries" not in file.name.lower():
        raise RisingListError(file)
    return TopList(highest((query, weight) for _, _, query, weight in _weighted_rows(table, None, skipped)))


def _given_week(file: Path, options: SearchOptions, undated: list[Path]) -> date:
    advice = f"Put a date of its week in the file's name, as in 2024-01-07-{file.name}"
    if options.week is None:
        raise KeysetError(f"{file} does not say which week it covers. {advice}, or pass --week 2024-01-07.")
    if undated:
        raise KeysetError(f"Neither {undated[0]} nor {file} has a date, and --week can date only one. {advice}.")
    undated.append(file)
    return options.week


def _weighted_rows(table: Table, week: str | None, skipped: Counter[str]) -> Iterator[tuple[int, object, str, float]]:
    names = [week, table.require(_QUERY_COLUMNS, "query"), table.require(_WEIGHT_COLUMNS, "weight")]
    rows = [
        (number, when, phrase, value.rstrip(" %\xa0") if isinstance(value, str) else value)
        for number, (when, phrase, value) in table.rows(names, skipped)
    ]
    # Where the comma is the decimal mark, cells are parted by something else.
    thousands = thousands_mark(value for *_, value in rows) or ("," if table.separator in (",", None) else None)
    for number, when, phrase, value in rows:
        query, weight = cell_phrase(phrase), interest(value, thousands or ",")
        if not thousands and weight != interest(value, thousands="."):
            raise KeysetError(
                f"{table.where(number)}: the mark in {shown(value)} could be for thousands or for decimals. "
                "Write weights without a thousands mark, and not with exactly three decimals."
            )
        if query and weight is not None:
            yield number, when, query, weight
        else:
            skipped["unreadable weight" if query else "no query"] += 1


def _plain(table: Table, options: SearchOptions, skipped: Counter[str]) -> Iterator[Search]:
    if table.columns and not table.find(*_QUERY_COLUMNS):
        raise KeysetError(
            f"{table.path} is neither a Google Trends export nor a table with the columns week, query and weight. "
            f"Its columns are {', '.join(map(shown, table.columns[:12]))}."
        )
    table.require(_WEIGHT_COLUMNS, "weight")
    week, zone = table.require(_WEEK_COLUMNS, "week"), time_zone(options.timezone)
    dates = DateColumn(table, week, zone, options.date_order)
    rows = []
    for number, when, query, weight in _weighted_rows(table, week, skipped):
        # A week's label is a calendar day: moved to another zone, its midnight would fall in the week before.
        if moment := dates.read(when, number, skipped):
            rows.append(Search(moment.date(), query, weight, "daily", moment.hour))
    dates.check_any_read()
    ordered = pairwise(sorted(rows, key=lambda row: (row.query.casefold(), row.day, row.hour)))
    close = [(a, b) for a, b in ordered if a.query.casefold() == b.query.casefold() and (b.day - a.day).days < 6]
    if twice := next((a for a, b in close if a != b and a == replace(b, weight=a.weight)), None):
        warn(f"{table.path} has several weights for {shown(twice.query)} on {twice.day}. The highest is taken.")
    is_weekly = week == table.find("week", "week start") and all(a.day == b.day for a, b in close)
    yield from (replace(row, kind="weekly", hour=None) if is_weekly else row for row in rows)


def _hourly(table: Table, options: SearchOptions, seen: set[int], skipped: Counter[str]) -> Iterator[Search]:
    given = options.timezone if "timezone" in options.model_fields_set else None
    zone = time_zone(options.timezone)
    for moment, _, by_rank in hourly_lists(table, given, options.date_order, skipped):
        if (key := hash((moment, *map(cell_phrase, by_rank.values())))) in seen:
            skipped["repeat of an hour's list"] += 1
            continue
        seen.add(key)
        local = moment.astimezone(zone)
        for rank, query in by_rank.items():
            if rank < _HOURLY_RANKS:
                yield Search(local.date(), cell_phrase(query), float(_HOURLY_RANKS - rank), "sampled", local.hour)


def _trending(
    table: Table, names: tuple[str, str, str], options: SearchOptions, skipped: Counter[str]
) -> Iterator[tuple[datetime, str, float]]:
    columns = [table.require([name], role) for name, role in zip(names, ("query", "traffic", "date"), strict=True)]
    dates = DateColumn(table, columns[2], time_zone(options.timezone), options.date_order)
    for number, (phrase, volume, when) in table.rows(columns, skipped):
        if not (started := dates.read(when, number, skipped)):
            continue
        query, parts = cell_phrase(phrase), _TRAFFIC.fullmatch(cell_phrase(volume).upper())
        traffic = cell_number(parts[1], thousands=",.") if parts else None
        if query and parts and traffic is not None:
            yield started, query, traffic * _MULTIPLES[parts[2]]
        else:
            skipped["unreadable traffic" if query else "no query"] += 1
    dates.check_any_read()
