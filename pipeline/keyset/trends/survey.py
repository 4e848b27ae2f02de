"""Read the inputs once: drop repeated posts, cut each week's posts into shards, and find its top queries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from keyset.readers.files import warn
from keyset.readers.keywords import read_keywords
from keyset.readers.posts import PostOptions, read_posts
from keyset.readers.searches import Search, SearchOptions, read_searches
from keyset.trends.aliases import read_aliases
from keyset.trends.settings import Sources
from keyset.trends.shards import split_keywords, split_posts
from keyset.trends.top_searches import WeekOfSearches, searches_by_week
from keyset.trends.weeks import Status, Survey, Week

Watch = Callable[[Iterable[Any]], Iterable[Any]]
_SUNDAY = 7


def survey(sources: Sources, folder: Path, now: datetime, watch: Watch = iter) -> Survey:
    """Shards go into `folder`, named by their content. A week that has not begun by `now` gets none.

    `watch` wraps the stream of rows, to show progress.
    """
    calendar = sources.calendar
    current = calendar.week(calendar.day(now))
    skipped: defaultdict[str, Counter[str]] = defaultdict(Counter)
    # The small inputs come first, so that a fault in them shows at once.
    aliases = [names for path in sources.aliases for names in read_aliases(path)]
    shared = _chosen(sources, "timezone", "date_order", "encoding")
    own = {"week": sources.undated_week, "sheet": sources.searches_sheet}
    search_options = SearchOptions.parse(shared | own, where="Searches")
    rows = read_searches(sources.searches, search_options, skipped["searches"]) if sources.searches else ()
    searches = searches_by_week(_noting_sundays(rows, sources), calendar)

    columns = _chosen(sources, "date_column", "text_columns", "outlet_column", "sheet")
    options = PostOptions.parse(shared | columns, where="Posts")
    if sources.keywords:
        counts = watch(read_keywords(sources.keywords, options, skipped["keywords"]))
        supply = split_keywords(counts, sources, folder, current, skipped["keywords"])
    else:
        posts = watch(post for path in sources.posts for post in read_posts(path, options, skipped["posts"]))
        supply = split_posts(posts, sources, folder, current, skipped["posts"])
    supplied = {week.start: week for week in supply}

    weeks = []
    for start in filter(sources.holds, sorted({*supplied, *searches})):
        week, demand = supplied.get(start) or Week(start=start), searches.get(start) or WeekOfSearches()
        status: Status = "ready"
        if start >= current:
            status = "unfinished"
        elif start not in supplied:
            status = "no keywords" if sources.keywords else "no posts"
        elif start not in searches:
            status = "no searches"
        facts = {"search_days": demand.days, "search_hours": demand.hours, "from_feed": demand.from_feed}
        weeks.append(week.model_copy(update={"status": status, "queries": demand.top(sources.queries), **facts}))
    return Survey(
        timezone=calendar.zone.key,
        weeks=weeks,
        skipped={name: dict(sorted(counter.items())) for name, counter in sorted(skipped.items()) if counter},
        earlier=next((week for week in supplied.values() if sources.leads_in(week.start)), None),
        aliases=aliases,
    )


def _noting_sundays(searches: Iterable[Search], sources: Sources) -> Iterator[Search]:
    """Google names a week by the Sunday that opens it, which is the last day of a week that starts on Monday."""
    weekdays = set()
    for search in searches:
        if search.kind != "sampled":
            weekdays.add(search.day.isoweekday())
        yield search
    if weekdays == {_SUNDAY} and sources.week_starts != "sunday":
        warn(
            "The searches are dated on Sundays, so each list goes with the week from the "
            f"{sources.week_starts.title()} before. "
            "If those Sundays open their weeks, as Google's do, leave out --week-starts."
        )


def _chosen(sources: Sources, *names: str) -> dict[str, Any]:
    """The readers tell an option that was given from one that was left to them."""
    return {name: value for name in names if (value := getattr(sources, name))}
