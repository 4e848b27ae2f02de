"""Put the report together: report.md, its figures and its CSV files."""

from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock
from pydantic import NonNegativeInt

from keyset.render import markdown
from keyset.settings import Settings
from keyset.storage import write_text
from keyset.trends.archive import WeekRecord, read_archive
from keyset.trends.report import comparison, inputs, spreadsheets
from keyset.trends.report.briefings import briefing
from keyset.trends.report.folder import TITLE
from keyset.trends.report.plots import plot_over_time
from keyset.trends.report.published import published_section
from keyset.trends.report.summary import View
from keyset.trends.weeks import Survey

_FIGURES = {False: "all-keywords.png", True: "equal-budget.png"}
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
    survey: Survey, records: Sequence[WeekRecord], folder: Path, settings: ReportSettings | None = None
) -> None:
    settings = settings or ReportSettings()
    weeks = inputs.known_weeks(survey, records)
    spreadsheets.write_weekly(records, folder / "weekly.csv")
    spreadsheets.write_queries(records, folder / "queries.csv")
    spreadsheets.write_weeks(weeks, folder / "weeks.csv")
    for name in _FIGURES.values():
        (folder / name).unlink(missing_ok=True)
    latest_first = [
        briefing(record, settings.quotations if at == 0 or settings.quotations is None else 0)
        for at, record in enumerate(reversed(records))
    ]
    text = markdown.document(
        TITLE,
        settings.about.strip(),
        _opening(survey, records, len(weeks)),
        *(_comparisons(records, folder, settings) if records else []),
        "## Inputs",
        inputs.weeks_table(weeks),
        inputs.skipped_table(survey),
        *(["## Week by week", _briefing_key(records)] if records else []),
        *latest_first,
    )
    write_text(folder / "report.md", text)


def write_archive_report(survey: Survey, archive: Path) -> None:
    """Report on every week in the archive. The lock keeps two runs from mixing their files."""
    archive.mkdir(parents=True, exist_ok=True)
    with FileLock(archive / ".report.lock"):
        write_report(survey, read_archive(archive), archive)


def summary(survey: Survey, records: Sequence[WeekRecord]) -> str:
    """The scores and the inputs alone."""
    blocks = []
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
        + "A cell gives the mean ± the standard deviation over the weeks in which its metric is defined; "
        + "↓ means that lower is better, and the best of several extractors is in bold."
    )


def _comparisons(records: Sequence[WeekRecord], folder: Path, settings: ReportSettings) -> list[str]:
    lead = records[-1].lead
    held_out = records[settings.development_weeks :] if settings.development_weeks else []
    colours = {method: f"C{at}" for at, method in enumerate(View(records).extractors)}

    def tables(view: View) -> list[str]:
        differences = comparison.differences_table(view, lead)
        return [comparison.scores_table(view), _PAIRED if differences else "", differences]

    blocks = []
    for view in _views(records):
        title, figure = _title(view), _FIGURES[view.at_budget]
        plot_over_time(view, colours, title, folder / figure, held_out[0].week.start if held_out else None)
        remark = (
            "Giving more keywords can only lower NOUK, so here every method keeps the same number of its best."
            if view.at_budget
            else comparison.random_order(records)
        )
        blocks += [f"## {title}", remark, *tables(view), f"![{title}, week by week]({figure})"]
    if held_out:
        blocks += [
            f"## The last {len(held_out)} weeks alone",
            f"Settings were chosen on the weeks before {held_out[0].week.start}, which the line in each plot marks.",
        ]
        for view in _views(held_out):
            blocks += [f"### {_title(view)}", *tables(view)]
    published = published_section(View(records)) if settings.published else ""
    return [*blocks, published, "## Methods", comparison.methods_table(records)]


def _briefing_key(records: Sequence[WeekRecord]) -> str:
    covering = (
        "There are no posts to look in, so a query counts as covered if one keyword holds all of its words."
        if records[-1].week.given
        else "A post covers a query if it holds all of the query's words, in any order and form."
    )
    return f"Latest first. {covering} A covered query is missed if no keyword matches it."
