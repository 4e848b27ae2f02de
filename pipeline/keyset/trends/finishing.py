"""From a week's counts to its record: join them with the queries, score them, and write the briefing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from keyset.corpus.words import words_of
from keyset.fingerprint import fingerprint
from keyset.scoring.searches import search_metrics
from keyset.trends import briefing
from keyset.trends.archive import MethodResult, Rise, Scores, WeekRecord, write_record
from keyset.trends.counting import Store, merged_counts
from keyset.trends.coverage.meaning import lacked_model
from keyset.trends.settings import EVERY_NGRAM, GIVEN
from keyset.trends.tables import COUNTS, Count, StoredPost, digest, read_rows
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


def _lead_counts(store: Store, week: Week) -> Iterator[Count]:
    return read_rows(COUNTS, merged_counts(store, week, store.counting.lead))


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
        all=score(week.queries, ((keyword, posts) for keyword, posts, _ in read_rows(COUNTS, path)), term),
    )
    if method not in (EVERY_NGRAM, GIVEN):  # these have no order within a post
        leading = ((keyword, posts) for keyword, _, posts in read_rows(COUNTS, path))
        result.at_budget = score(week.queries, leading, term)
    return result


def score(queries: dict[str, float], counts: Iterable[tuple[str, float]], term: Callable[[str], str]) -> Scores:
    terms = list(map(term, queries))
    found = dict.fromkeys(terms, 0.0)
    others: Counter[float] = Counter()
    for keyword, posts in counts:
        if keyword in found:
            found[keyword] = posts
        elif posts:
            others[posts] += 1
    frequencies = [found[each] for each in terms]
    return Scores(
        keywords=sum(found.values()) + sum(posts * number for posts, number in others.items()),
        frequencies=frequencies,
        metrics=search_metrics(list(queries.values()), frequencies, others),
    )
