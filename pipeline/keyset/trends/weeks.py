"""The calendar, and what is known of a week before any keyword is extracted."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from keyset.errors import KeysetError

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
Status = Literal["ready", "unfinished", "no posts", "no keywords", "no searches"]
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Calendar:
    zone: ZoneInfo
    starts: Weekday = "sunday"

    @classmethod
    def of(cls, timezone: str | None, starts: Weekday) -> "Calendar":
        try:
            return cls(ZoneInfo(timezone or "UTC"), starts)
        except (KeyError, ValueError, OSError):
            raise KeysetError(f"There is no time zone {timezone!r}. Give a name such as Europe/London.") from None

    def day(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def week(self, day: date) -> date:
        """The first day of the week that holds `day`."""
        back = (day.weekday() - get_args(Weekday).index(self.starts)) % 7
        return date.fromordinal(max(1, day.toordinal() - back))


class Week(BaseModel, frozen=True):
    """`shards` are digests of the week's posts or, if `given`, of the keywords that another tool counted."""

    start: date
    status: Status = "ready"
    posts: int = 0
    repeats: int = 0
    outlets: dict[str, int] = {}
    post_days: int = 0
    search_days: int = 0
    search_hours: int | None = None
    from_feed: bool = False
    queries: dict[str, float] = {}
    shards: tuple[str, ...] = ()
    given: bool = False
    language: str = "en"


class Survey(BaseModel, frozen=True):
    """The weeks that hold any input, in order, and the rows that were skipped, by input and reason.

    `earlier` is the week before the first that was asked for, from which that week's rises are measured.
    """

    timezone: str
    weeks: list[Week]
    skipped: dict[str, dict[str, int]] = {}
    earlier: Week | None = None
    aliases: list[list[str]] = []

    @property
    def countable(self) -> list[Week]:
        return [week for week in (self.earlier, *self.weeks) if week and week.shards]

    def before(self, week: Week) -> Week | None:
        """The week just before, if it has anything to count."""
        return next((each for each in self.countable if week.start - each.start == WEEK), None)
