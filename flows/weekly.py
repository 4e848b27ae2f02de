"""The weekly Trends evaluation."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

from prefect import flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.runtime import flow_run

from keyset.bulk.workers import all_cores
from keyset.errors import require
from keyset.trends.evaluation import Outcome, Runner, evaluate, local_runner
from keyset.trends.report.folder import check_folder
from keyset.trends.report.report import summary, write_archive_report
from keyset.trends.settings import Counting, Sources
from keyset.trends.survey import survey
from keyset.trends.weeks import Survey
from stages import params
from stages.trends.request import WeeklySettings, requested_counting, requested_sources, requested_weeks


@flow(name="trends-weekly")
def trends_weekly(
    week: date | None = None,
    first: date | None = None,
    last: date | None = None,
    posts: str | None = None,
    searches: str | None = None,
    keywords: str | None = None,
    timezone: str | None = None,
    methods: list[str] | str | None = None,
    archive: str | None = None,
    scheduler: str | None = None,
    jobs: int | None = None,
    aliases: str | None = None,
) -> None:
    """Score every finished week that the inputs hold and the archive lacks, and write the briefing.

    Args:
        week: Any date in the one week to score.
        first: Any date in the first week of a range.
        last: Any date in the last week of a range.
        posts: A file or folder, in place of the posts in params.yaml.
        searches: A file or folder, in place of the searches in params.yaml.
        keywords: In place of posts, a table date,keyword,count from another tool.
        timezone: Where weeks begin and end.
        methods: Names, with commas between them. The first leads the report.
        archive: The folder of finished weeks.
        scheduler: The address of a Dask scheduler to run the shards on.
        jobs: Processes to use without Dask.
        aliases: A file with the names of one thing on each line.
    """
    settings = params.section("trends_weekly", WeeklySettings)
    folder = Path(archive or settings.archive)
    sources = requested_sources(posts=posts, searches=searches, keywords=keywords, timezone=timezone)
    sources = sources.model_copy(update={"aliases": (Path(aliases),)}) if aliases else sources
    counting = requested_counting(methods, sources)
    check_folder(folder, sources)
    found = split(sources, folder, flow_run.scheduled_start_time)
    wanted = found.model_copy(update={"weeks": requested_weeks(found, sources, week=week, first=first, last=last)})
    if address := scheduler or settings.scheduler:
        outcome = score_on_dask(address, lambda run: evaluate(found, counting, folder, run, weeks=wanted.weeks))
    else:
        outcome = score(found, wanted, counting, folder, jobs or all_cores())
    publish(found, wanted, outcome, folder)


# Prefect's cache is off throughout: the archive is keyed by content, settings and code, and Prefect's is not.
@task(cache_policy=NO_CACHE)
def split(sources: Sources, archive: Path, now: datetime) -> Survey:
    return survey(sources, archive / "posts", now)


@task(cache_policy=NO_CACHE)
def score(found: Survey, wanted: Survey, counting: Counting, archive: Path, jobs: int) -> Outcome:
    return evaluate(found, counting, archive, _logged(local_runner(jobs)), weeks=wanted.weeks)


def score_on_dask(address: str, evaluation: Callable[[Runner], Outcome]) -> Outcome:
    """Only a flow has a task runner, so the shards are the tasks of a child flow."""

    @flow(name="trends-shards", task_runner=require("prefect_dask", extra="dask").DaskTaskRunner(address=address))
    def shards() -> Outcome:
        return evaluation(_logged(_as_tasks))

    return shards()


@task(cache_policy=NO_CACHE)
def publish(found: Survey, wanted: Survey, outcome: Outcome, archive: Path) -> None:
    write_archive_report(found, archive)
    counts = f"Weeks scored: {len(outcome.records) - len(outcome.reused)}. Reused: {len(outcome.reused)}."
    create_markdown_artifact(summary(wanted, outcome.records, outcome.briefed, counts), key="trends-weekly")
    get_run_logger().info("%s The briefing and the report are in %s.", counts, archive)


def _as_tasks(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[Any]:
    shard = task(cache_policy=NO_CACHE)(work)
    return (future.result() for future in [shard.submit(job) for job in jobs])


def _logged(runner: Runner) -> Runner:
    def run(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[Any]:
        for done, result in enumerate(runner(work, jobs), 1):
            if done % max(1, len(jobs) // 20) == 0:
                get_run_logger().info("%s: %d of %d jobs", work.__name__, done, len(jobs))
            yield result

    return run
