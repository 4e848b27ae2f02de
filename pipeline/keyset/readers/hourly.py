"""The Australian files of headlines and searches: one row an hour, and one column a rank."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from keyset.readers.cells import cell_number, cell_phrase, cell_text
from keyset.readers.dates import DateColumn, DateOrder
from keyset.readers.table import Table
from keyset.readers.zones import time_zone

HOURLY_COLUMNS = ("Date", "Hour", "0")
_HOME_ZONE = "Australia/Brisbane"


class HourlyList(NamedTuple):
    moment: datetime
    source: str
    by_rank: dict[int, str]


def is_hourly(table: Table) -> bool:
    return all(map(table.find, HOURLY_COLUMNS))


def hourly_lists(
    table: Table, zone: str | None, order: DateOrder | None, skipped: Counter[str]
) -> Iterator[HourlyList]:
    """Times are Brisbane's unless a `zone` is given. A rank is its column's name, wherever that column stands."""
    ranks = sorted((name for name in table.columns if name.isdecimal()), key=int)
    dates = DateColumn(table, "Date", time_zone(zone or _HOME_ZONE), order)
    for number, (day, clock, source, *entries) in table.rows(["Date", "Hour", "What", *ranks], skipped):
        moment = dates.read(day, number, skipped)
        if moment is None:
            continue
        hour = cell_number(clock)
        if hour is None or hour >= 24:
            skipped["unreadable hour"] += 1
            continue
        texts = zip(map(int, ranks), map(cell_text, entries), strict=True)
        by_rank = {rank: text for rank, text in texts if text.strip()}
        yield HourlyList(moment.replace(hour=int(hour)), cell_phrase(source), by_rank)
    dates.check_any_read()
