"""What each week held, which weeks were not scored, and which rows were skipped."""

from collections.abc import Mapping, Sequence
from datetime import date

from keyset.render import markdown
from keyset.trends.archive import WeekRecord
from keyset.trends.report.tables import filled_table
from keyset.trends.weeks import WEEK, Survey, Week

_OUTLETS_SHOWN = 12


def known_weeks(survey: Survey, records: Sequence[WeekRecord]) -> list[tuple[Week, str]]:
    """Each week with its status. A record stands for its week even if the input files are gone."""
    weeks: dict[date, tuple[Week, str]] = {
        week.start: (week, "not run" if week.status == "ready" else f"not scored: {week.status}")
        for week in survey.weeks
    }
    weeks.update((record.week.start, (record.week, "scored")) for record in records)
    return [weeks[start] for start in sorted(weeks)]


def weeks_table(weeks: Sequence[tuple[Week, str]]) -> str:
    rows: list[list[object]] = []
    expected = weeks[0][0].start if weeks else date.min
    for week, status in weeks:
        if week.start - expected >= WEEK:
            last = week.start - WEEK
            span = expected if last == expected else f"{expected} to {last}"
            rows.append([span, "not scored: no posts and no searches", *[""] * 6])
        expected = min(week.start, date.max - WEEK) + WEEK
        searched = f"{week.search_days}" + (f" ({week.search_hours} hours)" if week.search_hours else "")
        posts = ["", ""] if week.given else [f"{week.posts:,}", f"{week.repeats:,}"]
        searches = [len(week.queries), searched + (", from the feed" if week.from_feed else "")]
        supply = [*posts, outlets(week.outlets), week.post_days]
        rows.append([week.start, status, *supply, *(searches if week.queries else ["", ""])])
    header = ["Week", "Status", "Posts", "Repeats dropped", "Outlets", "Days with posts", "Queries", "Days of searches"]
    return filled_table(header, rows)


def feed_notice(records: Sequence[WeekRecord]) -> str:
    if not (weeks := [str(record.week.start) for record in records if record.week.from_feed]):
        return ""
    return (
        f"**The searches of {'the week of ' + weeks[0] if len(weeks) == 1 else f'{len(weeks)} weeks'} rest on "
        "Google's feed.** It lists only the ten newest trends, minutes after they start, so its snapshots are a sample "
        "and not a week's top searches. For those, download the Trending now CSV for the past 7 days."
    )


def outlets(counts: Mapping[str, int]) -> str:
    named = sorted(((name, posts) for name, posts in counts.items() if name), key=lambda pair: (-pair[1], pair[0]))
    parts = [f"{markdown.escape(name)} {posts:,}" for name, posts in named[:_OUTLETS_SHOWN]]
    if rest := named[_OUTLETS_SHOWN:]:
        parts.append(f"{len(rest):,} more with {sum(posts for _, posts in rest):,}")
    return ", ".join(parts)


def skipped_table(survey: Survey) -> str:
    rows = [
        [name, markdown.escape(reason), f"{number:,}"]
        for name, reasons in survey.skipped.items()
        for reason, number in reasons.items()
    ]
    return markdown.table(["Input", "Skipped because", "Rows"], rows) if rows else "No row was skipped."
