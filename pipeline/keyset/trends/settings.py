"""What to read, and what to count."""

from datetime import date
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from keyset.readers.dates import DateOrder
from keyset.settings import Settings
from keyset.text.languages import checked_language
from keyset.trends.weeks import WEEK, Calendar, Weekday

Match = Literal["exact", "stem"]
CHANCE, EVERY_NGRAM = REFERENCES = ("chance", "every-ngram")
POOLED = ("keybert-daily", "keybert-weekly")
GIVEN = "keywords"  # the method name of counts that another tool made


class Sources(Settings):
    """The input files and their calendar. `first` and `last` are any days of the first and last weeks to keep."""

    searches: tuple[Path, ...] = ()
    posts: tuple[Path, ...] = ()
    keywords: Path | None = None
    aliases: tuple[Path, ...] = ()
    timezone: str | None = None
    week_starts: Weekday = "sunday"
    first: date | None = None
    last: date | None = None
    queries: PositiveInt = 25
    shard_posts: PositiveInt = 2000
    shard_characters: PositiveInt = 500_000
    date_column: str | None = None
    text_columns: tuple[str, ...] = ()
    outlet_column: str | None = None
    sheet: str | None = None
    searches_sheet: str | None = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    undated_week: date | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if bool(self.posts) == bool(self.keywords):
            raise ValueError("give either posts or keywords")
        if self.first and self.last and self.first > self.last:
            raise ValueError(f"the first week, {self.first}, is after the last, {self.last}")
        return self

    @property
    def calendar(self) -> Calendar:
        return Calendar.of(self.timezone, self.week_starts)

    @property
    def files(self) -> list[Path]:
        return [*self.posts, *self.searches, *self.aliases, *filter(None, [self.keywords])]

    def leads_in(self, week: date) -> bool:
        """Whether this is the week just before the first."""
        return self.first is not None and self.calendar.week(self.first) - week == WEEK

    def holds(self, week: date) -> bool:
        return (self.first is None or week >= self.calendar.week(self.first)) and week <= (self.last or date.max)


class PostMethod(Settings):
    """At most `top` keywords a post, or all if it is null. `settings` are the method's own."""

    top: PositiveInt | None = 10
    settings: dict[str, Any] = Field(default_factory=dict)


_WITH_NAMES = PostMethod(settings={"names": True, "name_bonus": 2.0})  # chosen on the first 20 Australian weeks
# The baselines give as many keywords as their libraries do by default.
_DEFAULTS = {
    "keyset": _WITH_NAMES,
    "fast": _WITH_NAMES,
    "rake": PostMethod(top=None, settings={"max_words": 100}),
    "yake": PostMethod(top=20),
    "keybert-daily": PostMethod(top=5),
    "keybert-weekly": PostMethod(top=5),
    EVERY_NGRAM: PostMethod(top=None),
    GIVEN: PostMethod(top=None),
}


def default_method(name: str) -> PostMethod:
    return _DEFAULTS.get(name, PostMethod())


class Counting(Settings):
    """`budget` is the equal number of keywords a post at which methods are also compared.

    `lead` names the method that the others are compared with, and that each week's briefing follows: by default the
    first. `language` is that of the posts, or `auto`.
    """

    methods: dict[str, PostMethod] = Field(min_length=1)
    lead: str = ""
    budget: PositiveInt = 3
    match: Match = "exact"
    block: tuple[str, ...] = ()
    language: str = "auto"

    @field_validator("language")
    @classmethod
    def _served(cls, code: str) -> str:
        return checked_language(code)

    @model_validator(mode="before")
    @classmethod
    def _lead_first(cls, values: Any) -> Any:
        if not isinstance(values, dict) or not isinstance(methods := values.get("methods"), dict) or not methods:
            return values
        lead = values.get("lead") or next(iter(methods))
        if not isinstance(lead, str) or lead not in methods:
            raise ValueError(f"lead: {lead!r} is not one of the methods, {', '.join(map(str, methods))}")
        return values | {"lead": lead, "methods": {lead: methods[lead]} | methods}

    def only(self, *names: str) -> Self:
        """These methods alone, led by the first. One that is not listed gets its default settings."""
        methods = {name: self.methods.get(name) or default_method(name) for name in names}
        return self.model_copy(update={"methods": methods, "lead": next(iter(methods), "")})
