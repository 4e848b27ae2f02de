"""One week, as an editor would read it."""

from keyset.render import markdown
from keyset.render.markdown import escape
from keyset.trends.archive import Coverage, QueryNote, WeekRecord
from keyset.trends.report.inputs import outlets


def briefing(record: WeekRecord, quotations: int | None = None) -> str:
    """`quotations` limits how many posts are quoted, for a report that is published."""
    found = [note for note in record.queries if note.found]
    missed = [note for note in record.queries if note.covered and not note.found]
    uncovered = [note for note in record.queries if not note.covered]
    rising = record.rising or []
    given = record.week.given

    def with_posts(header: list[str], rows: list[tuple[list[str], Coverage]], quoted: int | None) -> str:
        if given:
            return markdown.table(header, (cells for cells, _ in rows))
        header = [*header, "Posts with its words", "By outlet", "Example post"]
        lines = [
            [*cells, f"{sum(posts.outlets.values()):,}", outlets(posts.outlets), _quoted(posts) * _within(at, quoted)]
            for at, (cells, posts) in enumerate(rows)
        ]
        width = len(header) - (quoted == 0)
        return markdown.table(header[:width], (line[:width] for line in lines))

    missed_rows = [([escape(note.query), _weight(note), escape(note.nearest)], note.coverage) for note in missed]
    found_rows = [([escape(note.query), _weight(note)], note.coverage) for note in found]
    rising_rows = [([escape(x.keyword), f"{x.before:,.10g}", f"{x.now:,.10g}"], x.coverage) for x in rising]
    others_quoted = None if quotations is None else 0
    no_rise = "none." if record.rising is not None else "nothing is known of the week before."
    return markdown.document(
        f"### Week of {record.week.start}",
        f"**Searched for, and {'in no keyword' if given else 'no post covered it'}** (with its weight): "
        + ("; ".join(f"{escape(note.query)} ({_weight(note)})" for note in uncovered) or "none")
        + ".",
        f"**Covered, and `{record.lead}` missed it**" + ("" if missed else ": none."),
        with_posts(["Query", "Weight", "Nearest keyword"], missed_rows, quotations) if missed else "",
        f"**Covered, and `{record.lead}` found it**" + ("" if found else ": none."),
        with_posts(["Query", "Weight"], found_rows, others_quoted) if found else "",
        "**Keywords that rose most**" + ("" if rising else f": {no_rise}"),
        with_posts(["Keyword", "Week before", "This week"], rising_rows, others_quoted) if rising else "",
    ).rstrip()


def _within(row: int, limit: int | None) -> bool:
    return limit is None or row < limit


def _weight(note: QueryNote) -> str:
    return f"{note.weight:.1f}" if note.weight < 1 else f"{note.weight:.0f}"


def _quoted(posts: Coverage) -> str:
    credit = f" ({escape(posts.example_outlet)})" if posts.example_outlet else ""
    return f"“{escape(posts.example)}”{credit}" if posts.example else ""
