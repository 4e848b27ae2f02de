"""The work of `keyset trends`, apart from its options so that other commands need not import it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from keyset.bulk.workers import all_cores
from keyset.errors import KeysetError
from keyset.render.terminal import printable
from keyset.trends.counting import check_methods, count
from keyset.trends.evaluation import evaluate, local_runner
from keyset.trends.report.folder import check_folder, holds_report
from keyset.trends.settings import REFERENCES, Counting, PostMethod, Sources, default_method
from keyset.trends.survey import survey


def chosen_methods(settings: dict[str, Any], top: int | None, references: bool) -> dict[str, PostMethod]:
    methods = {}
    for name, own in settings.items():
        default = default_method(name)
        methods[name] = PostMethod(top=top or default.top, settings=default.settings | own)
    return methods | {name: default_method(name) for name in REFERENCES if references and name not in methods}


def run(sources: Sources, counting: Counting, output: Path, jobs: int | None) -> None:
    if sources.posts:
        check_methods(counting)
    check_folder(output, sources)
    archive = output / "archive"
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    runner = local_runner(jobs or all_cores())
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:

        def watch(items: Iterable[Any], title: str = "Rows read", total: int | None = None) -> Iterator[Any]:
            """A log cannot show a bar, so it gets a line now and then."""
            every = max(1, total // 10) if total else 100_000
            for done, item in enumerate(progress.track(items, total, description=title), 1):
                if not console.is_terminal and (done % every == 0 or done == total):
                    console.print(f"{title}: {done:,}" + (f" of {total:,}" if total else ""))
                yield item

        def watched(work: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
            title = "Shards counted" if work is count else "Weeks finished"
            return watch(runner(work, items), title, len(items)) if items else iter(())

        found = survey(sources, archive / "posts", datetime.now(UTC), watch)
        # Searches that share no week with the posts are a slip, so no time goes into briefings.
        usable = [week for week in found.weeks if week.shards and (week.queries or not sources.searches)]
        outcome = evaluate(found, counting, archive, watched, weeks=None if usable else [])
    keeps_earlier = not usable and holds_report(output)
    if not keeps_earlier:
        # Its libraries take room that the workers needed until now.
        from keyset.trends.report.report import report_lock, write_report

        with report_lock(archive):
            write_report(found, outcome.records, output, briefed=outcome.briefed)

    for name, reasons in found.skipped.items():
        for reason, rows in reasons.items():
            console.print(f"Skipped in {name}: {rows:,} ({reason})")
    unscored = Counter(week.status for week in found.weeks if week.status != "ready")
    for status, weeks in unscored.items() if sources.searches else ():
        console.print(f"Weeks not scored: {weeks:,} ({status})")
    if not usable:
        needed = ("posts" if sources.posts else "keywords") + (" and searches" if sources.searches else "")
        raise KeysetError(
            f"No week was scored: none has {'both ' if sources.searches else ''}{needed}. "
            + (f"The earlier report in {output} is unchanged." if keeps_earlier else f"See {output / 'report.md'}.")
        )
    if any(week.from_feed for week in usable):
        console.print("Google's feed gives only a sample of a week's searches. The Trending now CSV has them all.")
    if outcome.records:
        console.print(f"Weeks scored: {len(outcome.records):,} ({len(outcome.reused):,} reused from an earlier run)")
    console.print(f"The page for an editor is {printable(str(output / 'briefing.html'))}")
    print(output / "report.md")
