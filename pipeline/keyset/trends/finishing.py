"""From a week's counts to its record: join them with the queries, score them, and write the briefing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from keyset.corpus.words import words_of
from keyset.fingerprint import fingerprint
from keyset.trends import briefing
from keyset.trends.archive import MethodResult, Rise, Scores, WeekRecord, write_record
from keyset.trends.counting import Store, merged_counts
from keyset.trends.counts import Counts
from keyset.trends.coverage.meaning import lacked_model
from keyset.trends.settings import EVERY_NGRAM, GIVEN
from keyset.trends.tables import COUNTS, StoredPost, digest, read_batches, read_rows
from keyset.trends.weeks import Week


@dataclass(frozen=True)
class FinishJob:
    store: Store
    week: Week
    before: Week | None
    aliases: Sequence[Sequence[str]] = ()

    @property
    def scored(self) -> bool:
        return self.week.status == "ready"

    @property
    def methods(self) -> list[str]:
        """A briefing alone needs only the leading method's keywords."""
        return list(self.store.counting.methods) if self.scored else [self.store.counting.lead]

    @property
    def key(self) -> str:
        versions = [(method, self.store.versions.get(method)) for method in self.methods]
        inputs = self.week.model_dump(), self.before.shards if self.before else None, self.aliases
        return digest(inputs, versions, _own_version())


@cache
def _own_version() -> str:
    return fingerprint([__name__], {})


def finish(job: FinishJob) -> WeekRecord:
    record = week_record(job)
    write_record(job.store.root, record)
    return record


def week_record(job: FinishJob) -> WeekRecord:
    store, week, counting = job.store, job.week, job.store.counting
    words = words_of(store.language(week))
    methods = {method: _result(store, week, method) for method in counting.methods if job.scored}
    notes = briefing.query_notes(week, job.before, partial(_posts, store), words, job.aliases)
    nearest = briefing.nearest_keywords(list(week.queries), _lead_counts(store, week), words)
    for at, note in enumerate(notes):
        note.found = job.scored and methods[counting.lead].all.frequencies[at] > 0
        note.nearest = nearest.get(note.query, "")
    return WeekRecord(
        key="" if lacked_model() else job.key,  # so that a run with the model judges the week again
        week=week.model_copy(update={"language": store.language(week)}),
        budget=counting.budget,
        match=counting.match,
        lead=counting.lead,
        methods=methods,
        queries=notes,
        rising=_rising(store, week, job.before) if job.before else None,
    )


def _lead_counts(store: Store, week: Week) -> Counts:
    return read_batches(COUNTS, merged_counts(store, week, store.counting.lead))


def _posts(store: Store, week: Week) -> Iterator[StoredPost]:
    """Where another tool counted the keywords, each stands in for a post."""
    if week.given:
        given = read_rows(COUNTS, store.shard(week, week.shards[0]))
        return (StoredPost(week.start, "", keyword) for keyword, posts, _ in given if posts)
    return store.posts(week)


def _rising(store: Store, week: Week, before: Week) -> list[Rise]:
    words = words_of(store.language(week), store.counting.match == "stem")
    growth = 1 if week.given else week.posts / before.posts
    gained = briefing.gains(_lead_counts(store, week), _lead_counts(store, before), growth)
    if week.given:
        return briefing.rising_keywords(gained, words)
    return briefing.rising_stories(gained, week, before, store.posts, words)


def _result(store: Store, week: Week, method: str) -> MethodResult:
    path, term = merged_counts(store, week, method), store.term(week)
    result = MethodResult(
        counts=path.relative_to(store.root).as_posix(),
        top=store.counting.methods[method].top,
        settings=store.counting.methods[method].settings,
        all=score(week.queries, read_batches(COUNTS, path), "posts", term),
    )
    if method not in (EVERY_NGRAM, GIVEN):  # these have no order within a post
        result.at_budget = score(week.queries, read_batches(COUNTS, path), "leading", term)
    return result


def score(queries: dict[str, float], counts: Counts, column: str, term: Callable[[str], str]) -> Scores:
    from keyset.scoring.searches import search_metrics  # a process that only hands out jobs is spared scikit-learn

    terms = list(map(term, queries))
    found = dict.fromkeys(terms, 0.0)
    others: Counter[float] = Counter()
    for batch in counts:
        is_query = pc.is_in(batch["keyword"], pa.array(terms, pa.string()))
        found.update((row["keyword"], row[column]) for row in batch.filter(is_query).to_pylist())
        histogram = batch[column].filter(pc.invert(is_query)).value_counts().to_pylist()
        others.update({row["values"]: row["counts"] for row in histogram if row["values"]})
    frequencies = [found[each] for each in terms]
    return Scores(
        keywords=sum(found.values()) + sum(posts * number for posts, number in others.items()),
        frequencies=frequencies,
        metrics=search_metrics(list(queries.values()), frequencies, others),
    )
