"""Put the report together: report.md, briefing.html, the figures and the CSV files."""

from collections.abc import Sequence
from pathlib import Path

from filelock import BaseFileLock, FileLock
from pydantic import NonNegativeInt

from keyset.corpus.folder import publishing
from keyset.corpus.pages import write_csv
from keyset.render import markdown
from keyset.settings import Settings
from keyset.storage import write_text
from keyset.trends.archive import WeekRecord, read_archive, read_briefed
from keyset.trends.coverage.queries import is_fixture
from keyset.trends.report import comparison, inputs, tables
from keyset.trends.report.briefings import briefing, gaps, week_title
from keyset.trends.report.folder import FIGURES, OPENINGS, TITLE
from keyset.trends.report.page import write_briefing
from keyset.trends.report.plots import plot_over_time
from keyset.trends.report.published import published_section
from keyset.trends.report.summary import View
from keyset.trends.report.verdict import verdict
from keyset.trends.weeks import Survey

_FIXTURES = "No keyword can match a fixture such as X vs Y, so NOUK is also given without them. "
_PAIRED = "Paired differences over weeks, with 95% bootstrap intervals. One in bold leaves out zero."


class ReportSettings(Settings):
    """Weeks after the first `development_weeks` are also reported apart.

    If `quotations` is set, only that many posts are quoted, in the latest week. `published` adds the paper's table.
    """

    about: str = ""
    development_weeks: NonNegativeInt = 0
    quotations: NonNegativeInt | None = None
    published: bool = False


def write_report(
    survey: Survey,
    records: Sequence[WeekRecord],
    folder: Path,
    settings: ReportSettings | None = None,
    briefed: Sequence[WeekRecord] = (),
) -> None:
    """`records` are the scored weeks, and `briefed` the others. The files appear together or not at all."""
    settings = settings or ReportSettings()
    weeks, every = inputs.known_weeks(survey, records), _in_order(records, briefed)
    latest_first = [
        briefing(record, settings.quotations if at == 0 or settings.quotations is None else 0)
        for at, record in enumerate(reversed(every))
    ]
    with publishing(folder, OPENINGS) as draft:
        write_csv(draft / "weekly.csv", tables.weekly_frame(records))
        write_csv(draft / "queries.csv", tables.queries_frame(every))
        write_csv(draft / "weeks.csv", tables.weeks_frame(weeks))
        if every:
            write_briefing(every, draft / "briefing.html", settings.about.strip(), settings.quotations)
        text = markdown.document(
            TITLE,
            verdict(records) if records else "",
            settings.about.strip(),
            _opening(survey, records, len(weeks)),
            "[briefing.html](briefing.html) is the page for an editor." if every else "",
            inputs.feed_notice(every),
            *(_comparisons(records, draft, settings) if records else []),
            "## Inputs",
            inputs.weeks_table(weeks),
            inputs.skipped_table(survey),
            *(["## Week by week", _briefing_key(every)] if every else []),
            *latest_first,
        )
        write_text(draft / "report.md", text)


def write_archive_report(survey: Survey, archive: Path) -> None:
    """Report on every week in the archive."""
    with report_lock(archive):
        write_report(survey, read_archive(archive), archive, briefed=read_briefed(archive))


def report_lock(archive: Path) -> BaseFileLock:
    """It keeps two runs from mixing their files."""
    archive.mkdir(parents=True, exist_ok=True)
    return FileLock(archive / ".report.lock")


def summary(survey: Survey, records: Sequence[WeekRecord], briefed: Sequence[WeekRecord] = (), note: str = "") -> str:
    """The latest gaps, and then `note`, the scores and the inputs."""
    every, blocks = _in_order(records, briefed), []
    for record in reversed([record for record in every if record.queries][-2:]):
        blocks += [f"## Gaps: {week_title(record)}", gaps(record)]
        if record.methods:  # an unfinished week is followed by the last whole one
            break
    blocks += [inputs.feed_notice(every), note, verdict(records) if records else ""]
    for view in _views(records):
        blocks += [f"## {_title(view)}", comparison.scores_table(view)]
    return markdown.document(*blocks, "## Inputs", inputs.weeks_table(inputs.known_weeks(survey, records)))


def metrics(records: Sequence[WeekRecord], development_weeks: int) -> dict[str, dict[str, dict[str, float]]]:
    """{view: {method: {metric: mean}}}"""
    parts = {"": records, "_held_out": records[development_weeks:] if development_weeks else []}
    return {
        ("equal_budget" if view.at_budget else "all_keywords") + suffix: view.means()
        for suffix, part in parts.items()
        for view in _views(part)
    }


def _in_order(*parts: Sequence[WeekRecord]) -> list[WeekRecord]:
    return sorted((record for part in parts for record in part), key=lambda record: record.week.start)


def _views(records: Sequence[WeekRecord]) -> list[View]:
    return [view for view in (View(records), View(records, at_budget=True)) if view.methods]


def _title(view: View) -> str:
    return f"At {view.records[-1].budget} keywords a post" if view.at_budget else "All keywords"


def _opening(survey: Survey, records: Sequence[WeekRecord], weeks: int) -> str:
    if not records:
        return "No week was scored: a week must be over, and have both posts and searches."
    first, last = records[0].week.start, records[-1].week.start
    posts = sum(record.week.posts for record in records)
    span = f"the week of {first}" if first == last else f"{len(records)} weeks, from {first} to {last}"
    return (
        f"Scored: {span}{f', with {posts:,} posts' if posts else ''}. "
        + (f"Weeks not scored: {weeks - len(records)}; see [Inputs](#inputs). " if weeks > len(records) else "")
        + f"Weeks start on {last:%A}, in the time zone {markdown.escape(survey.timezone)}. "
        + f"A keyword matches a query {'by stem' if records[-1].match == 'stem' else 'exactly, in lower case'}. "
        + "NOUK is the number of a week's top queries that no keyword matched. "
        + (_FIXTURES if any(map(is_fixture, (query for x in records for query in x.week.queries))) else "")
        + "A cell gives the mean ± the standard deviation over the weeks in which its metric is defined; "
        + "↓ means that lower is better, and the best of several extractors is in bold."
    )


def _comparisons(records: Sequence[WeekRecord], folder: Path, settings: ReportSettings) -> list[str]:
    lead = records[-1].lead
    held_out = records[settings.development_weeks :] if settings.development_weeks else []
    colours = {method: f"C{at}" for at, method in enumerate(View(records).extractors)}

    def compared(view: View) -> list[str]:
        differences = comparison.differences_table(view, lead)
        return [comparison.scores_table(view), _PAIRED if differences else "", differences]

    blocks = []
    for view in _views(records):
        title, figure = _title(view), FIGURES[view.at_budget]
        plot_over_time(view, colours, title, folder / figure, held_out[0].week.start if held_out else None)
        remark = (
            "Giving more keywords can only lower NOUK, so here every method keeps the same number of its best."
            if view.at_budget
            else comparison.random_order(records)
        )
        blocks += [f"## {title}", remark, *compared(view), f"![{title}, week by week]({figure})"]
    if held_out:
        blocks += [
            f"## The last {len(held_out)} weeks alone",
            f"Settings were chosen on the weeks before {held_out[0].week.start}, which the line in each plot marks.",
        ]
        for view in _views(held_out):
            blocks += [f"### {_title(view)}", *compared(view)]
    published = published_section(View(records)) if settings.published else ""
    return [*blocks, published, "## Methods", comparison.methods_table(records)]


def _briefing_key(records: Sequence[WeekRecord]) -> str:
    covering = (
        "There are no posts to look in, so a query counts as covered if one keyword holds all of its words."
        if records[-1].week.given
        else "A post covers a query if it holds the query's words, and probably does if it holds the telling ones."
    )
    return f"Latest first. {covering} A covered query is missed if no keyword matches it."
