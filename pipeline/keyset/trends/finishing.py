"""From a week's counts to its record: join them with the queries, score them, and write the briefing."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from keyset.scoring.searches import search_metrics
from keyset.trends import briefing
from keyset.trends.archive import Coverage, MethodResult, QueryNote, Scores, WeekRecord, write_record
from keyset.trends.counting import Store, merged_counts
from keyset.trends.settings import EVERY_NGRAM, GIVEN, Match
from keyset.trends.tables import COUNTS, digest, read_rows
from keyset.trends.terms import term
from keyset.trends.weeks import Week


@dataclass(frozen=True)
class FinishJob:
    store: Store
    week: Week
    before: Week | None

    @property
    def key(self) -> str:
        versions = list(self.store.versions.items())
        return digest(self.week.model_dump(), self.before.shards if self.before else None, versions)


def finish(job: FinishJob) -> WeekRecord:
    record = week_record(job)
    write_record(job.store.root, record)
    return record


def week_record(job: FinishJob) -> WeekRecord:
    store, week, before, counting = job.store, job.week, job.before, job.store.counting
    methods = {method: _result(store, week, method) for method in counting.methods}
    lead_counts = merged_counts(store, week, counting.lead)
    rising = None
    if before:
        earlier = read_rows(COUNTS, merged_counts(store, before, counting.lead))
        rising = briefing.rising(
            read_rows(COUNTS, lead_counts), earlier, 1 if week.given else week.posts / before.posts
        )
    phrases = [*week.queries, *(rise.keyword for rise in rising or [])]
    covering = {} if week.given else briefing.coverage(phrases, store.posts(week))
    for rise in rising or []:
        rise.coverage = covering.get(rise.keyword, Coverage())
    nearest = briefing.nearest_keywords(list(week.queries), read_rows(COUNTS, lead_counts))
    notes = []
    for (query, weight), frequency in zip(week.queries.items(), methods[counting.lead].all.frequencies, strict=True):
        keyword = nearest.get(query, "")
        # Without posts, a keyword that holds the query's words is the only sign of coverage.
        covered = (
            bool(keyword) and briefing.words(query) <= briefing.words(keyword) if week.given else query in covering
        )
        notes.append(
            QueryNote(
                query=query,
                weight=weight,
                covered=covered or frequency > 0,
                found=frequency > 0,
                nearest=keyword,
                coverage=covering.get(query, Coverage()),
            )
        )
    return WeekRecord(
        key=job.key,
        week=week,
        budget=counting.budget,
        match=counting.match,
        lead=counting.lead,
        methods=methods,
        queries=notes,
        rising=rising,
    )


def _result(store: Store, week: Week, method: str) -> MethodResult:
    path, match = merged_counts(store, week, method), store.counting.match
    result = MethodResult(
        counts=path.relative_to(store.root).as_posix(),
        top=store.counting.methods[method].top,
        settings=store.counting.methods[method].settings,
        all=score(week.queries, ((keyword, posts) for keyword, posts, _ in read_rows(COUNTS, path)), match),
    )
    if method not in (EVERY_NGRAM, GIVEN):  # these have no order within a post
        leading = ((keyword, posts) for keyword, _, posts in read_rows(COUNTS, path))
        result.at_budget = score(week.queries, leading, match)
    return result


def score(queries: dict[str, float], counts: Iterable[tuple[str, float]], match: Match) -> Scores:
    terms = [term(query, match) for query in queries]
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
