"""Score the weeks that an archive lacks. The command and the flow differ only in where the jobs run."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from keyset.bulk.workers import map_in_order
from keyset.trends.archive import WeekRecord, read_record, record_path
from keyset.trends.counting import CountJob, Store, count, count_jobs
from keyset.trends.finishing import FinishJob, finish
from keyset.trends.settings import Counting
from keyset.trends.versions import method_versions
from keyset.trends.weeks import Survey, Week

# Like `map`: it gives each job's result, in order.
Runner = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]


@dataclass(frozen=True)
class Outcome:
    """`records` are the scored weeks, and `briefed` the others that have a briefing."""

    records: list[WeekRecord]
    reused: list[date]
    briefed: list[WeekRecord]


def local_runner(jobs: int) -> Runner:
    return lambda work, items: map_in_order(work, items, min(jobs, max(1, len(items))))


def evaluate(
    survey: Survey,
    counting: Counting,
    archive: Path,
    run: Runner = map,
    *,
    weeks: Sequence[Week] | None = None,
) -> Outcome:
    """Score `weeks`, or all that are ready, and brief the others. Every shard and every week is saved as it ends."""
    store = Store(archive.resolve(), counting, method_versions(counting))
    records: dict[date, WeekRecord] = {}
    due: dict[date, FinishJob] = {}
    for week in survey.weeks if weeks is None else weeks:
        if week.shards:
            job = FinishJob(store, week, survey.before(week), survey.aliases)
            path = record_path(archive, week.start, scored=job.scored)
            if path.exists() and (record := read_record(path)).key == job.key:
                records[week.start] = record
            else:
                due[week.start] = job
    reused = [start for start, record in records.items() if record.methods]

    counting_jobs: list[tuple[date, CountJob]] = []
    for start, job in due.items():
        # Rising keywords need the week before, even when that week is not scored.
        if job.before and job.before.start not in due:
            counting_jobs += [(start, each) for each in count_jobs(store, job.before, [counting.lead])]
        counting_jobs += [(start, each) for each in count_jobs(store, job.week, job.methods)]
    waiting = Counter(start for start, _ in counting_jobs)
    for notices, (start, _) in zip(run(count, [job for _, job in counting_jobs]), counting_jobs, strict=True):
        for notice in notices:
            warnings.warn(notice, stacklevel=1)
        waiting[start] -= 1
        # A small week is finished on the spot. Merging a large one would keep the workers idle, so it waits for them.
        if not waiting[start] and len(due[start].week.shards) == 1:
            records[start] = finish(due.pop(start))
    records.update((record.week.start, record) for record in run(finish, list(due.values())))
    ordered = [records[start] for start in sorted(records)]
    return Outcome([each for each in ordered if each.methods], reused, [each for each in ordered if not each.methods])
