"""Read the inputs once: drop repeated posts, cut each week's posts into shards, and find its top queries."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from keyset.readers.files import warn
from keyset.readers.keywords import read_keywords
from keyset.readers.posts import PostOptions, read_posts
from keyset.readers.searches import Search, SearchOptions, read_searches
from keyset.records import Post
from keyset.trends.settings import Sources
from keyset.trends.tables import COUNTS, POSTS, batches, digest, scratch_database, shard_path, write_rows
from keyset.trends.terms import term
from keyset.trends.top_searches import WeekOfSearches, searches_by_week
from keyset.trends.weeks import Status, Survey, Week

Watch = Callable[[Iterable[Any]], Iterable[Any]]
_OUTSIDE = "outside the date range"
_SUNDAY = 7


def survey(sources: Sources, folder: Path, now: datetime, watch: Watch = iter) -> Survey:
    """Shards go into `folder`, named by their content. A week that has not ended by `now` gets none.

    `watch` wraps the stream of rows, to show progress.
    """
    calendar = sources.calendar
    current = calendar.week(calendar.day(now))
    skipped: defaultdict[str, Counter[str]] = defaultdict(Counter)
    # Searches come first: they are small, so a fault in them shows at once.
    search_options = SearchOptions.parse(
        _chosen(sources, "timezone", "date_order", "encoding") | {"week": sources.undated_week}, where="Searches"
    )
    rows = (row for path in sources.searches for row in read_searches(path, search_options, skipped["searches"]))
    searches = searches_by_week(_noting_sundays(rows, sources), calendar)

    columns = ("date_column", "text_columns", "outlet_column")
    options = PostOptions.parse(_chosen(sources, "timezone", "date_order", "encoding", *columns), where="Posts")
    if sources.keywords:
        counts = watch(read_keywords(sources.keywords, options, skipped["keywords"]))
        supply = _split_keywords(counts, sources, folder, skipped["keywords"])
    else:
        posts = watch(post for path in sources.posts for post in read_posts(path, options, skipped["posts"]))
        supply = _split_posts(posts, sources, folder, current, skipped["posts"])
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
        facts = {"queries": demand.top(sources.queries), "search_days": demand.days, "search_hours": demand.hours}
        weeks.append(week.model_copy(update={"status": status, **facts}))
    reasons = {name: dict(sorted(counter.items())) for name, counter in sorted(skipped.items()) if counter}
    return Survey(timezone=calendar.zone.key, weeks=weeks, skipped=reasons)


def _noting_sundays(searches: Iterable[Search], sources: Sources) -> Iterator[Search]:
    """Google names a week by the Sunday that opens it, which is the last day of a week that starts on Monday."""
    weekdays = set()
    for search in searches:
        if search.kind == "weekly":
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


def _split_posts(
    posts: Iterable[Post], sources: Sources, folder: Path, current: date, skipped: Counter[str]
) -> Iterator[Week]:
    """A repeat is the same text from the same outlet in the same week. It keeps its earliest day."""
    calendar = sources.calendar
    rows_read: Counter[date] = Counter()
    days: defaultdict[date, set[date]] = defaultdict(set)

    def rows() -> Iterator[tuple[str, str, str, str, str]]:
        for post in posts:
            day = calendar.day(post.published)
            start = calendar.week(day)
            if not sources.holds(start):
                skipped[_OUTSIDE] += 1
                continue
            rows_read[start] += 1
            days[start].add(day)
            text = _storable(post.text)
            yield str(start), digest(post.outlet, text.split()), str(day), _storable(post.outlet), text

    with scratch_database() as database:
        database.execute("CREATE TABLE posts (week, key, day, outlet, text)")
        database.executemany("INSERT INTO posts VALUES (?, ?, ?, ?, ?)", rows())
        distinct = database.execute(
            "SELECT week, MIN(day), outlet, MIN(text) FROM posts GROUP BY week, key ORDER BY week, 2, key"
        )
        for name, group in groupby(distinct, key=lambda row: row[0]):
            start = date.fromisoformat(name)
            outlets: Counter[str] = Counter()
            shards = []
            for batch in batches(group, sources.shard_posts):
                outlets.update(outlet for _, _, outlet, _ in batch)
                if start < current:
                    shards.append(digest(batch))
                    if not (path := shard_path(folder, start, shards[-1])).exists():
                        write_rows(POSTS, path, ((date.fromisoformat(day), *rest) for _, day, *rest in batch))
            yield Week(
                start=start,
                posts=outlets.total(),
                repeats=rows_read[start] - outlets.total(),
                outlets=dict(sorted(outlets.items())),
                post_days=len(days[start]),
                shards=tuple(shards),
            )


def _split_keywords(counts: Iterable[Any], sources: Sources, folder: Path, skipped: Counter[str]) -> Iterator[Week]:
    calendar = sources.calendar
    days: defaultdict[date, set[date]] = defaultdict(set)

    def rows() -> Iterator[tuple[str, str, float]]:
        for row in counts:
            if sources.holds(start := calendar.week(row.day)):
                days[start].add(row.day)
                yield str(start), term(_storable(row.keyword)), row.count
            else:
                skipped[_OUTSIDE] += 1

    with scratch_database() as database:
        database.execute("CREATE TABLE counts (week, keyword, count)")
        database.executemany("INSERT INTO counts VALUES (?, ?, ?)", rows())
        database.execute("CREATE INDEX in_order ON counts (week, keyword, count)")
        query = "SELECT keyword, TOTAL(count), 0 FROM counts WHERE week = ? GROUP BY keyword ORDER BY keyword"
        for start in sorted(days):
            content = hashlib.sha256()
            for row in database.execute(query, [str(start)]):
                content.update(repr(row).encode())
            shard = digest(content.hexdigest())
            write_rows(COUNTS, shard_path(folder, start, shard), database.execute(query, [str(start)]))
            yield Week(start=start, post_days=len(days[start]), shards=(shard,), given=True)


def _storable(text: str) -> str:
    """JSON can hold half of an emoji, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()
