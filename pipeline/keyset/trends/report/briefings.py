"""One week in Markdown: its gaps, what rose, and what the leading method made of the covered queries."""

from collections.abc import Iterable

from keyset.corpus.pages import figure
from keyset.render import markdown
from keyset.render.markdown import escape
from keyset.trends.archive import Coverage, QueryNote, WeekRecord
from keyset.trends.report.inputs import outlets
from keyset.trends.report.tables import filled_table

_POSTS = ["Posts with its words", "By outlet", "Example post"]


def week_title(record: WeekRecord) -> str:
    return f"Week of {record.week.start}" + (", so far" if record.week.status == "unfinished" else "")


def gaps(record: WeekRecord) -> str:
    if not record.queries:
        return "There are no searches for this week, so no gaps can be shown."
    listed = (
        f"{escape(note.query)} ({figure(note.weight)}{', covered just before the week' if note.earlier else ''})"
        for note in record.queries
        if note.tier == "none"
    )
    source = "in no keyword" if record.week.given else "no post covered it"
    return f"**Searched for, and {source}** (with its weight): {'; '.join(listed) or 'none'}."


def briefing(record: WeekRecord, quotations: int | None = None) -> str:
    """`quotations` limits how many posts are quoted, for a report that is published."""
    allowance = iter(range(quotations or 0))

    def posts(coverage: Coverage) -> list[str]:
        total = sum(coverage.outlets.values())
        quotes = bool(coverage.example) and (quotations is None or next(allowance, None) is not None)
        return [f"{total:,}" if total else "", outlets(coverage.outlets), _quoted(coverage) if quotes else ""]

    def queries(title: str, notes: Iterable[QueryNote]) -> list[str]:
        rows = [
            [escape(note.query), figure(note.weight), "" if note.found else escape(note.nearest), *posts(note.coverage)]
            for note in notes
        ]
        return [f"**{title}**", filled_table(["Query", "Weight", "Nearest keyword", *_POSTS], rows)] if rows else []

    covered = [note for note in record.queries if note.tier == "covered"]
    blocks = [f"### {week_title(record)}", gaps(record) if record.queries else ""]
    blocks += queries("Probably covered", (note for note in record.queries if note.tier == "probably"))
    if record.methods:
        blocks += queries(f"Covered, and `{record.lead}` missed it", (note for note in covered if not note.found))
        blocks += queries(f"Covered, and `{record.lead}` found it", (note for note in covered if note.found))
    else:
        blocks += queries("Covered", covered)
    rows = [
        [escape(x.keyword), escape(", ".join(x.related)), f"{x.before:,.10g}", f"{x.now:,.10g}", *posts(x.coverage)[1:]]
        for x in record.rising or []
    ]
    no_rise = ": none." if record.rising is not None else ": nothing is known of the week before."
    blocks += ["**Stories that rose most**" + ("" if rows else no_rise)]
    blocks += [filled_table(["Story", "With", "Week before", "This week", *_POSTS[1:]], rows)]
    return markdown.document(*blocks).rstrip()


def _quoted(posts: Coverage) -> str:
    credit = f" ({escape(posts.example_outlet)})" if posts.example_outlet else ""
    return f"“{escape(posts.headline or posts.example)}”{credit}"
