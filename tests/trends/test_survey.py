from datetime import UTC, date, datetime

import pytest

from keyset.errors import KeysetError
from keyset.readers.searches import Search
from keyset.trends.settings import Sources
from keyset.trends.survey import survey
from keyset.trends.top_searches import searches_by_week
from keyset.trends.weeks import Calendar

SUNDAY, NEXT_SUNDAY = date(2024, 3, 3), date(2024, 3, 10)
LATER = datetime(2025, 1, 1, tzinfo=UTC)


@pytest.fixture
def weeks_of(tmp_path, posts_file, searches_file):
    def read(posts, searches=((SUNDAY, "storm", 100),), now=LATER, **settings):
        sources = Sources(posts=[posts_file(posts)], searches=[searches_file(searches)], **settings)
        return {week.start: week for week in survey(sources, tmp_path / "shards", now).weeks}

    return read


def test_a_repeat_is_the_same_text_from_one_outlet_in_one_week(weeks_of):
    weeks = weeks_of(
        [
            ("2024-03-04", "A", "Storm hits"),
            ("2024-03-05", "A", "Storm  hits "),
            ("2024-03-05", "B", "Storm hits"),
            ("2024-03-11", "A", "Storm hits"),
        ]
    )
    assert (weeks[SUNDAY].outlets, weeks[SUNDAY].repeats, weeks[SUNDAY].post_days) == ({"A": 1, "B": 1}, 1, 2)
    assert weeks[NEXT_SUNDAY].posts == 1


@pytest.mark.parametrize(
    ("settings", "start"),
    [({}, SUNDAY), ({"timezone": "Australia/Brisbane"}, NEXT_SUNDAY), ({"week_starts": "monday"}, date(2024, 3, 4))],
)
@pytest.mark.filterwarnings("ignore:The searches are dated on Sundays")
def test_the_calendar_decides_a_posts_week(weeks_of, settings, start):
    weeks = weeks_of([("2024-03-09T20:00:00Z", "A", "Storm hits")], **settings)
    assert [week.start for week in weeks.values() if week.posts] == [start]


def test_a_week_ends_at_local_midnight(weeks_of):
    posts = [("2024-03-04", "A", "Storm hits")]
    statuses = [
        weeks_of(posts, now=datetime(2024, 3, 9, *time, tzinfo=UTC), timezone="Australia/Brisbane")[SUNDAY].status
        for time in [(13, 59), (14, 0)]
    ]
    assert statuses == ["unfinished", "ready"]


def test_shards_depend_on_content_and_not_on_order(weeks_of):
    posts = [(f"2024-03-0{4 + number % 3}", "A", f"Story {number}") for number in range(7)]
    shards = weeks_of(posts, shard_posts=3)[SUNDAY].shards
    assert len(shards) == 3
    assert weeks_of([*reversed(posts), posts[0]], shard_posts=3)[SUNDAY].shards == shards
    assert weeks_of([("2024-03-04", "A", "Changed"), *posts[1:]], shard_posts=3)[SUNDAY].shards != shards


def test_long_posts_make_shorter_shards(weeks_of):
    posts = [("2024-03-04", "A", f"Story {number} " + "word " * 1000) for number in range(10)]
    assert len(weeks_of(posts, shard_characters=10_000)[SUNDAY].shards) == 5


def test_a_range_keeps_whole_weeks(weeks_of):
    posts = [(day, "A", day) for day in ("2024-03-02", "2024-03-03", "2024-03-09", "2024-03-10")]
    weeks = weeks_of(posts, first=date(2024, 3, 6), last=date(2024, 3, 6))
    assert {start: week.posts for start, week in weeks.items()} == {SUNDAY: 2}


def test_only_the_top_25_queries_are_kept_and_a_repeat_keeps_the_higher(weeks_of):
    searches = [(SUNDAY, f"query {number}", number) for number in range(1, 31)] + [(SUNDAY, "Query 2", 90)]
    queries = weeks_of([("2024-03-04", "A", "Storm")], searches)[SUNDAY].queries
    assert list(queries.values()) == [90, *range(30, 6, -1)]


def test_samples_are_summed_and_scaled_to_100():
    rows = [(SUNDAY, "storm", 20, 1), (SUNDAY, "ferry", 10, 1), (date(2024, 3, 5), "Storm", 20, 7)]
    searches = [Search(day, query, weight, "sampled", hour) for day, query, weight, hour in rows]
    week = searches_by_week(searches, Calendar.of(None, "sunday"))[SUNDAY]
    assert (list(week.top(25).values()), week.days, week.hours) == ([100, 25], 2, 2)


def test_an_unknown_time_zone_is_refused(weeks_of):
    with pytest.raises(KeysetError, match="no time zone 'Mars/Olympus'"):
        weeks_of([("2024-03-04", "A", "Storm")], timezone="Mars/Olympus")


def test_the_real_pair_has_forty_ready_weeks(shared, tmp_path):
    mirror = shared / "mirror"
    sources = Sources(
        posts=[mirror / "au-headlines-abc.csv"],
        searches=[mirror / "au-trends-hourly.csv"],
        timezone="Australia/Brisbane",
        first=date(2021, 2, 21),
        last=date(2021, 11, 27),
    )
    weeks = {week.start: week for week in survey(sources, tmp_path, LATER).weeks}
    assert [week.status for week in weeks.values()] == ["ready"] * 40
    assert weeks[date(2021, 5, 30)].search_hours == 93
