"""Sort the posts, or another tool's counts, into weeks on disk."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from keyset.corpus.spool import scratch_database, storable
from keyset.corpus.words import main_language
from keyset.records import Post
from keyset.trends.settings import Sources
from keyset.trends.tables import COUNTS, POSTS, batches, digest, is_whole, shard_path, write_rows
from keyset.trends.terms import term
from keyset.trends.weeks import Week

_OUTSIDE = "outside the date range"


def split_posts(
    posts: Iterable[Post], sources: Sources, folder: Path, current: date, skipped: Counter[str]
) -> Iterator[Week]:
    """A repeat is the same text from the same outlet in the same week. It keeps its earliest day."""
    calendar = sources.calendar
    week_of = cache(calendar.week)
    rows_read: Counter[date] = Counter()
    days: defaultdict[date, set[date]] = defaultdict(set)

    def rows() -> Iterator[tuple[str, ...]]:
        for post in posts:
            day = calendar.day(post.published)
            if _is_kept(start := week_of(day), sources, skipped):
                rows_read[start] += 1
                days[start].add(day)
                outlet, text, headline, link = map(storable, (post.outlet, post.text, post.headline, post.link))
                key = digest(outlet, text.split())
                yield str(start), key, str(day), outlet, text, "" if headline == text else headline, link

    with scratch_database() as database:
        database.execute("CREATE TABLE posts (week, key, day, outlet, text, headline, link)")
        database.executemany("INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?)", rows())
        distinct = database.execute(
            "SELECT week, MIN(day), outlet, MIN(text), MAX(headline), MAX(link) "
            "FROM posts GROUP BY week, key ORDER BY week, 2, key"
        )
        for name, group in groupby(distinct, key=lambda row: row[0]):
            start, language = date.fromisoformat(name), None
            outlets: Counter[str] = Counter()
            shards = []
            for batch in batches(group, sources.shard_posts, sources.shard_characters):
                outlets.update(row[2] for row in batch)
                if start <= current:
                    language = language or main_language(row[3] for row in batch)
                    shards.append(digest(batch))
                    if not is_whole(path := shard_path(folder, start, shards[-1])):
                        write_rows(POSTS, path, ((date.fromisoformat(day), *rest) for _, day, *rest in batch))
            yield Week(
                start=start,
                posts=outlets.total(),
                repeats=rows_read[start] - outlets.total(),
                outlets=dict(sorted(outlets.items())),
                post_days=len(days[start]),
                shards=tuple(shards),
                language=language or "en",
            )


def split_keywords(
    counts: Iterable[Any], sources: Sources, folder: Path, current: date, skipped: Counter[str]
) -> Iterator[Week]:
    calendar = sources.calendar
    days: defaultdict[date, set[date]] = defaultdict(set)

    def rows() -> Iterator[tuple[str, str, float]]:
        for row in counts:
            if _is_kept(start := calendar.week(row.day), sources, skipped):
                days[start].add(row.day)
                yield str(start), term(storable(row.keyword)), row.count

    with scratch_database() as database:
        database.execute("CREATE TABLE counts (week, keyword, count)")
        database.executemany("INSERT INTO counts VALUES (?, ?, ?)", rows())
        database.execute("CREATE INDEX in_order ON counts (week, keyword, count)")
        query = "SELECT keyword, TOTAL(count), 0 FROM counts WHERE week = ? GROUP BY keyword ORDER BY keyword"
        for start in sorted(days):
            content = hashlib.sha256()
            for row in database.execute(query, [str(start)]):
                content.update(repr(row).encode())
            shards = (digest(content.hexdigest()),) if start <= current else ()
            for shard in shards:
                write_rows(COUNTS, shard_path(folder, start, shard), database.execute(query, [str(start)]))
            yield Week(start=start, post_days=len(days[start]), shards=shards, given=True)


def _is_kept(week: date, sources: Sources, skipped: Counter[str]) -> bool:
    """The week before the first is kept too, though it is in no report."""
    if sources.holds(week):
        return True
    skipped[_OUTSIDE] += 1
    return sources.leads_in(week)
