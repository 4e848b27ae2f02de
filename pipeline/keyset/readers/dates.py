"""One reader for every spelling of a date."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import chain
from typing import Literal

from dateutil import parser

from keyset.errors import KeysetError
from keyset.readers.cells import cell_text, shown
from keyset.readers.files import warn
from keyset.readers.table import Table
from keyset.readers.zones import may_be_own, named_zone, split_zone

DateOrder = Literal["dmy", "mdy", "ymd"]

YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)(?:[/-]|\. ?)(\d\d?)(?:[/-]|\. ?)(\d{4}|\d\d)(?!\d)")
# Older Trends exports name a week by its first and last days.
_RANGE = re.compile(r"(\d{4}-\d\d-\d\d)(?: ?[-–/] ?| to )\d{4}-\d\d-\d\d")
_PLAIN_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_YEARS = range(1900, 2200)


def in_order(found: re.Match[str], order: DateOrder) -> date:
    """The day that a match of `YEAR_LAST` names. Raises ValueError if there is none."""
    first, second, year = map(int, found.groups())
    day, month = (first, second) if order == "dmy" else (second, first)
    if order == "ymd":
        year, month, day = first, second, year
    return date(year if year > 99 else year + (2000 if year < 70 else 1900), month, day)


def _evident_order(found: re.Match[str]) -> DateOrder | None:
    first, second = int(found[1]), int(found[2])
    return "dmy" if 12 < first <= 31 and second <= 12 else "mdy" if 12 < second <= 31 and first <= 12 else None


def _may_be_year_first(dates: Collection[re.Match[str]], order: DateOrder) -> bool:
    """With the day first, 24-03-17 and 24-03-18 are a year apart. The reading that keeps dates closer is as likely."""
    try:
        year_first, year_last = [in_order(each, "ymd") for each in dates], [in_order(each, order) for each in dates]
    except ValueError:
        return False
    return max(year_first) - min(year_first) < max(year_last) - min(year_last)


class DateColumn:
    """Reads one column's dates. A time without a zone is in `zone`.

    A date such as 01/02/2024 follows `order`, or else the order that the column's other dates prove.
    """

    def __init__(self, table: Table, column: str, zone: tzinfo, order: DateOrder | None) -> None:
        self._table, self._column, self._zone, self._order = table, column, zone, order
        self._any_read = False
        self._assumed: set[str] = set()
        self._first_unread = self._first_misspelt = ""

    def read(self, value: object, number: int, skipped: Counter[str]) -> datetime | None:
        """None, with the reason counted in `skipped`, if row `number` has no date."""
        moment = None
        with suppress(ValueError, ArithmeticError):
            moment = self._parse(value, number)
        if moment is not None and moment.year in _YEARS:
            self._any_read = True
            return moment if moment.tzinfo else moment.replace(tzinfo=self._zone)
        blank = not cell_text(value).strip()
        skipped["no date" if blank else "unreadable date"] += 1
        self._first_unread = self._first_unread or f"{self._table.where(number)} has {shown(value)}"
        if not blank and not self._first_misspelt:
            self._first_misspelt = f"{self._table.where(number)} has {shown(value)}"
        return None

    def check_any_read(self) -> None:
        """A column with rows and no date at all is the wrong column, not a run of bad rows."""
        if self._first_unread and not self._any_read:
            raise KeysetError(
                f"The column {self._column!r} holds no date that keyset can read: {self._first_unread}. "
                "Write dates as 2024-01-31, or choose another column with --date-column."
            )
        if self._first_misspelt:
            warn(f"Rows with an unreadable date were skipped. The first: {self._first_misspelt}.")

    def _parse(self, value: object, number: int) -> datetime | None:
        if isinstance(value, date):
            return value if isinstance(value, datetime) else datetime.combine(value, time())
        if isinstance(value, str) and _PLAIN_ISO.fullmatch(value):  # the usual spelling needs no repairs
            return _from_words(value)
        text = " ".join(unicodedata.normalize("NFKC", cell_text(value)).replace("−", "-").split())
        if not text or len(text) > 80:
            return None
        if week := _RANGE.fullmatch(text):
            text = week[1]
        if _NUMBER.fullmatch(text):
            return _from_number(float(text.replace(",", ".")))
        if found := YEAR_LAST.search(text):
            day = in_order(found, self._order_of(found, number))
            text = f"{text[: found.start()]}{day}{text[found.end() :]}"
        text, zone = split_zone(text)
        moment = _from_words(text)
        if moment.tzinfo or zone is None:
            return moment
        return moment.replace(tzinfo=self._named_zone(zone, moment, number) if isinstance(zone, str) else zone)

    def _named_zone(self, name: str, moment: datetime, number: int) -> tzinfo:
        if zone := named_zone(name, moment, self._zone):
            return zone
        if not may_be_own(name, self._zone):
            raise KeysetError(
                f"{self._table.where(number)}: keyset cannot tell which time zone {name} is. "
                "Name it with --timezone, such as Asia/Kolkata for IST."
            )
        if name not in self._assumed:
            self._assumed.add(name)
            warn(f"keyset does not know the time zone {name} in {self._table.path}, and took it for {self._zone}.")
        return self._zone

    def _order_of(self, found: re.Match[str], number: int) -> DateOrder:
        if self._order is None:
            rows = self._table.rows([self._column], Counter())
            spelled = (YEAR_LAST.search(cell_text(value)) for _, (value,) in rows)
            dates = {each[0]: each for each in chain([found], spelled) if each}.values()
            proofs = {order: each[0] for each in dates if (order := _evident_order(each))}
            if len(proofs) == 2:
                raise KeysetError(
                    f"{self._table.path} has dates with the day first ({proofs['dmy']}) and with the month first "
                    f"({proofs['mdy']}). Write them one way, or pass --date-order to skip those that differ from it."
                )
            if not proofs and all(int(each[1]) == int(each[2]) for each in dates):
                proofs = {"dmy": found[0]}  # 03/03/2021 is the same day either way
            if not proofs:
                raise KeysetError(
                    f"{self._table.where(number)}: {found[0]} could have the day first or the month first. "
                    "Pass --date-order dmy or --date-order mdy."
                )
            (order,) = proofs
            if _may_be_year_first(dates, order):
                raise KeysetError(
                    f"{self._table.where(number)}: {found[0]} could have the year first or last. "
                    f"Pass --date-order ymd or --date-order {order}."
                )
            self._order = order
        return self._order


def _from_number(number: float) -> datetime | None:
    """A spreadsheet's serial day, 20240131, or Unix time in any unit. Their plausible ranges do not overlap."""
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if 19_000_000 < number < 22_000_000:
        return datetime.strptime(str(int(number)), "%Y%m%d")
    for ticks in (1, 1e3, 1e6, 1e9):
        if 3e8 < number / ticks < 5e9:
            return datetime.fromtimestamp(number / ticks, UTC)
    return None


def _from_words(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        moment = parser.parse(text, default=datetime(4, 1, 1), tzinfos=_fixed_zone)
    # dateutil fills what is missing from the default, so "March 2021" differs under another one.
    if 1 in (moment.day, moment.month) and moment != parser.parse(text, default=datetime(4, 3, 2), tzinfos=_fixed_zone):
        raise ValueError(f"{text} is not a whole date")
    return moment


def _fixed_zone(name: str | None, seconds: int | None) -> tzinfo | None:
    if name and seconds != 0:
        raise ValueError(f"{name} is a second time zone, or follows no clock time")
    return None if seconds is None else timezone(timedelta(seconds=seconds))
