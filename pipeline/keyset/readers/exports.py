"""Google Trends exports of one list: the top rows, and the week that they belong to."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.cells import cell_number, cell_phrase
from keyset.readers.dates import YEAR_LAST, DateOrder, in_order
from keyset.readers.files import warn
from keyset.readers.grids import grids

_YEAR_FIRST = re.compile(r"(?<!\d)(20\d\d)([-_./]?)(\d\d)\2(\d\d)(?!\d)")
_DAYS_IN_ABOUT_A_WEEK = range(5, 11)
_Range = tuple[date, date]


class RisingListError(KeysetError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is a list of rising queries, not of top ones. Export the top queries instead.")


@dataclass(frozen=True)
class TopList:
    """`title` is the text above the list, which may hold its dates."""

    weights: dict[str, float]
    title: str = ""


def interest(value: object, thousands: str = ",") -> float | None:
    """Google writes a share below one as `<1`."""
    return 0.5 if cell_phrase(value).replace(" ", "") == "<1" else cell_number(value, thousands=thousands)


def highest(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for query, weight in pairs:
        weights[query] = max(weight, weights.get(query, 0))
    return weights


def related_list(path: Path, encoding: str | None, sheet: str | None, skipped: Counter[str]) -> TopList | None:
    """The TOP rows of a relatedQueries or relatedEntities file, or None if the file is of another kind."""
    views = grids(path, encoding, sheet)
    markers = [{cells[0].upper() for cells in map(_filled, view.head) if len(cells) == 1} for view in views]
    marked = [view for view, found in zip(views, markers, strict=True) if "TOP" in found]
    if not marked:
        if any("RISING" in found for found in markers):
            raise RisingListError(path)
        return None
    view = max(marked, key=lambda view: sum(len(_filled(cells)) == 2 for cells in view.head))
    rows = [_filled(cells) for _, cells in view.rows()]
    start = [[cell.upper() for cell in cells] for cells in rows].index(["TOP"])

    pairs, unread = [], 0
    for before, cells in zip(rows[start:], rows[start + 1 :], strict=False):
        # The marker of the rising rows may be in any language, or missing. Their values are never plain numbers.
        if len(cells) == 1 and (cells[0].upper() == "RISING" or not before):
            break
        weight = interest(cells[-1]) if len(cells) > 1 else None
        if weight is not None and weight <= 100:
            pairs.append((f"{view.separator or ''} ".join(cells[:-1]), weight))
            skipped += Counter({"unreadable weight": unread})
            unread = 0
        elif cells:
            unread += 1
    return TopList(highest(pairs), " ".join(cell for cells in rows[:start] for cell in cells))


def _filled(cells: Sequence[Any]) -> list[str]:
    return list(filter(None, map(cell_phrase, cells)))


def day_in_week(path: Path, title: str, order: DateOrder | None, week: date | None) -> date | None:
    """The middle of the export's range, or else the date in its name. None leaves it to `week`."""
    named = _year_first_days(path.stem)
    if not named and _YEAR_FIRST.fullmatch(path.parent.name):
        named = _year_first_days(path.parent.name)
    ranges = _title_ranges(title, order) or ([(named[0], named[1])] if len(named) > 1 else [])
    weeks = {(first, last) for first, last in ranges if (last - first).days in _DAYS_IN_ABOUT_A_WEEK}
    if ranges and not weeks:
        days = min(abs((last - first).days) for first, last in ranges)
        if week is None:
            raise KeysetError(f"{path} covers {days:,} days, which is not a week. Export one week at a time.")
        warn(f"{path} covers {days:,} days, yet it is taken as one week because --week says so.")
        return None
    if len(weeks) > 1:
        raise KeysetError(f"The dates in {path} could have the day or the month first. Pass --date-order dmy or mdy.")
    for first, last in weeks:
        # A later year is in another calendar, as in Thai exports.
        if first.year <= date.today().year + 1:
            return first + (last - first) / 2
    return named[0] if named else None


def _year_first_days(text: str) -> list[date]:
    days = []
    for year, _, month, day in _YEAR_FIRST.findall(text):
        with suppress(ValueError):
            days.append(date(int(year), int(month), int(day)))
    return days


def _title_ranges(title: str, order: DateOrder | None) -> list[_Range]:
    """Each possible reading of a title such as `flu: (3/7/21 - 3/13/21, Australia)`."""
    if len(days := _year_first_days(title)) > 1:
        return [(days[-2], days[-1])]
    ranges = []
    orders: list[DateOrder] = [order] if order else ["dmy", "mdy"]
    if len(found := list(YEAR_LAST.finditer(title))) > 1:
        for each in orders:
            with suppress(ValueError):
                ranges.append((in_order(found[-2], each), in_order(found[-1], each)))
    return ranges
