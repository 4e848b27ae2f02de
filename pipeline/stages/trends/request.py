"""Combine what a run of the weekly flow asks for with params.yaml."""

from datetime import date
from pathlib import Path

from keyset.errors import KeysetError
from keyset.settings import Settings
from keyset.trends.counting import check_methods
from keyset.trends.settings import GIVEN, REFERENCES, Counting, Sources
from keyset.trends.weeks import Survey, Week
from stages import params
from stages.fetch import FetchSettings, fetch_source
from stages.run import RAW


class WeeklySettings(Settings):
    """`cron` is read in the time zone of the inputs. `scheduler` is the address of a Dask scheduler."""

    cron: str = "0 6 * * 1"
    archive: Path = Path("archive/trends")
    scheduler: str | None = None


def requested_sources(
    *, posts: str | None, searches: str | None, keywords: str | None, timezone: str | None
) -> Sources:
    """The date range, zone and columns in params.yaml describe its own pair, so another pair starts without them."""
    default = params.section("trends_split", Sources)
    own_pair = searches and (posts or keywords)
    values = default.model_dump(include={"week_starts", "queries", "shard_posts"} if own_pair else None)
    if posts or keywords:
        values |= {"posts": [posts] if posts else [], "keywords": keywords}
    if searches:
        values["searches"] = [searches]
    if timezone:
        values["timezone"] = timezone
    sources = Sources.parse(values, where="The inputs")
    _fetch_missing([*sources.posts, *sources.searches])
    return sources


def requested_counting(methods: list[str] | str | None, sources: Sources) -> Counting:
    counting = params.section("trends_count", Counting)
    if sources.keywords:
        return counting.only(GIVEN)
    if methods:
        names = methods.replace(",", " ").split() if isinstance(methods, str) else methods
        counting = counting.only(*names, *(name for name in REFERENCES if name in counting.methods))
    check_methods(counting)
    return counting


def requested_weeks(
    survey: Survey, sources: Sources, *, week: date | None, first: date | None, last: date | None
) -> list[Week]:
    if week and (first or last):
        raise KeysetError("Give either week, or first and last.")
    if first and last and first > last:
        raise KeysetError(f"first, {first}, is after last, {last}.")
    start, end = sources.calendar.week(week or first or date.min), week or last or date.max
    weeks = [each for each in survey.weeks if start <= each.start <= end]
    if not weeks and (week or first or last):
        held = f"weeks from {survey.weeks[0].start} to {survey.weeks[-1].start}" if survey.weeks else "no weeks"
        raise KeysetError(f"There are no posts and no searches for those dates. The inputs hold {held}.")
    return weeks


def _fetch_missing(paths: list[Path]) -> None:
    """A fresh clone has no data/raw."""
    if missing := [path.name for path in paths if path.parent == RAW and not path.exists()]:
        fetch = params.section("fetch", FetchSettings)
        for name in filter(fetch.sources.__contains__, missing):
            fetch_source(name, fetch.sources[name], fetch.mirror_folder, RAW)
