"""Extract the keywords of a shard of posts, and count them."""

import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.extractors.extractor import Extractor
from keyset.extractors.registry import METHODS, method_type
from keyset.text.blocklist import BlockList
from keyset.text.stems import stem_phrase
from keyset.trends.counts import counted, merge_files
from keyset.trends.pooled import PooledKeyBert, PooledSettings
from keyset.trends.references import Ngrams
from keyset.trends.settings import CHANCE, GIVEN, POOLED, REFERENCES, Counting
from keyset.trends.tables import (
    COUNTS,
    POSTS,
    StoredPost,
    digest,
    is_whole,
    read_rows,
    shard_path,
    summed,
    write_batches,
    write_rows,
)
from keyset.trends.terms import term, terms
from keyset.trends.weeks import Week

_MODELS = threading.local()  # extractors are not safe between threads, and a Dask worker may have several


@dataclass(frozen=True)
class Store:
    """Where shards and counts lie. A count's name holds its method's `version`, so a stale one is never read."""

    root: Path
    counting: Counting
    versions: dict[str, str] = field(default_factory=dict)

    def shard(self, week: Week, shard: str) -> Path:
        return shard_path(self.root / "posts", week.start, shard)

    def posts(self, week: Week) -> Iterator[StoredPost]:
        for shard in week.shards:
            yield from map(StoredPost._make, read_rows(POSTS, self.shard(week, shard)))

    def language(self, week: Week) -> str:
        return week.language if self.counting.language == "auto" else self.counting.language

    def term(self, week: Week) -> Callable[[str], str]:
        """The form in which this week's keywords and queries are compared."""
        return partial(term, match=self.counting.match, code=self.language(week))

    def week_counts(self, week: Week, method: str) -> Path:
        return shard_path(self.root / "counts" / method, week.start, digest(self.versions.get(method), week.shards))

    def shard_counts(self, week: Week, method: str, shard: str) -> Path:
        if len(week.shards) == 1:
            return self.week_counts(week, method)
        key = digest(self.versions.get(method), self.language(week), shard, week.shards if method in POOLED else None)
        return shard_path(self.root / "counts" / method / "shards", week.start, key)


@dataclass(frozen=True)
class CountJob:
    """One method, or the references, on one shard; or the pooled methods on a week's shards.

    The references share their tokens, and the pooled methods their vectors.
    """

    store: Store
    week: Week
    methods: tuple[str, ...]
    shards: tuple[str, ...]


def check_methods(counting: Counting) -> None:
    """Refuse a wrong name or setting before any post is read."""
    for name, method in counting.methods.items():
        if name in METHODS:
            method_type(name).settings_type.parse(method.settings, where=f"Settings of {name}")
        elif name in POOLED:
            PooledSettings.parse(method.settings, where=f"Settings of {name}")
        elif name not in REFERENCES:
            raise KeysetError(f"There is no method {name!r}. Choose from: {', '.join([*METHODS, *POOLED])}.")


def count_jobs(store: Store, week: Week, methods: Iterable[str]) -> list[CountJob]:
    """The work that the store lacks for this week."""
    jobs = []
    references: dict[str, list[str]] = {}
    pooled: dict[str, list[str]] = {}
    for method in methods:
        if is_whole(store.week_counts(week, method)):
            continue
        lacking = [shard for shard in week.shards if not is_whole(store.shard_counts(week, method, shard))]
        if method in REFERENCES:
            for shard in lacking:
                references.setdefault(shard, []).append(method)
        elif method not in POOLED:
            jobs += [CountJob(store, week, (method,), (shard,)) for shard in lacking]
        elif lacking:
            pooled.setdefault(digest(store.counting.methods[method].settings), []).append(method)
    jobs += [CountJob(store, week, tuple(group), (shard,)) for shard, group in references.items()]
    return jobs + [CountJob(store, week, tuple(group), week.shards) for group in pooled.values()]


def count(job: CountJob) -> list[Warning | str]:
    """Safe to run twice, or twice at once: the file is the same and appears whole. A job uses one core.

    Warnings are returned, so that the caller shows each once however many workers there are.
    """
    if all(job.store.shard_counts(job.week, name, shard).exists() for name in job.methods for shard in job.shards):
        return []
    with warnings.catch_warnings(record=True) as caught:
        first = job.methods[0]
        (_count_pooled if first in POOLED else _count_references if first in REFERENCES else _count_shard)(job)
    return [each.message for each in caught]


def merged_counts(store: Store, week: Week, method: str) -> Path:
    """The counts of a whole week, once its shards are counted."""
    path = store.week_counts(week, method)
    if not path.exists():
        merge_files([store.shard_counts(week, method, shard) for shard in week.shards], path)
    return path


def _count_shard(job: CountJob) -> None:
    store, counting, (method,), (shard,) = job.store, job.store.counting, job.methods, job.shards
    if method == GIVEN:
        given = read_rows(COUNTS, store.shard(job.week, shard))
        as_term, block = store.term(job.week), BlockList(counting.block, store.language(job.week))
        kept = ((as_term(word), posts, 0) for word, posts, _ in given if posts and word not in block)
        write_rows(COUNTS, store.week_counts(job.week, method), summed(kept))
        return
    texts = [text for _, text in _dated_texts(job, shard)]
    chosen = counting.methods[method]
    extractor = _loaded(
        method,
        digest(chosen.settings, counting.block, counting.language, store.versions.get(method)),
        lambda: Extractor(method, threads=1, block=counting.block, language=counting.language, **chosen.settings),
    )
    top = max(chosen.top, counting.budget) if chosen.top else sys.maxsize // 2
    _write_counts(
        job, method, shard, ([phrase.text for phrase in phrases] for phrases in extractor.extract(texts, top))
    )


def _count_references(job: CountJob) -> None:
    (shard,) = job.shards
    block = BlockList(job.store.counting.block, job.store.language(job.week))
    posts = [Ngrams(text) for _, text in _dated_texts(job, shard)]
    for method in job.methods:
        rankings = map(Ngrams.shuffled if method == CHANCE else Ngrams.in_order, posts)
        _write_counts(job, method, shard, (_allowed(each, block) for each in rankings))


def _count_pooled(job: CountJob) -> None:
    counting = job.store.counting
    settings = PooledSettings(**counting.methods[job.methods[0]].settings)
    keybert = _loaded("pooled", digest(settings), lambda: PooledKeyBert(settings, threads=1))
    pools = keybert.pools(_dated_texts(job, shard) for shard in job.shards)
    block = BlockList(counting.block, job.store.language(job.week))
    for shard in job.shards:
        for method in job.methods:
            if not job.store.shard_counts(job.week, method, shard).exists():
                rankings = keybert.rank(_dated_texts(job, shard), pools, daily=method == "keybert-daily")
                _write_counts(job, method, shard, (_one_for_each_stem(_allowed(each, block)) for each in rankings))


def _write_counts(job: CountJob, method: str, shard: str, rankings: Iterable[Sequence[str]]) -> None:
    counting, code = job.store.counting, job.store.language(job.week)
    top = counting.methods[method].top
    most = max(top, counting.budget) if top else None

    def distinct(ranking: Sequence[str]) -> Iterable[str]:
        """The rest of a ranking matters only if its head has repeats."""
        head = dict.fromkeys(terms(ranking[:most], counting.match, code))
        if most is None or len(head) == min(most, len(ranking)):
            return head
        return islice(dict.fromkeys(terms(ranking, counting.match, code)), most)

    counts = counted(map(distinct, rankings), top, counting.budget)
    write_batches(COUNTS, job.store.shard_counts(job.week, method, shard), [counts])


def _dated_texts(job: CountJob, shard: str) -> list[tuple[date, str]]:
    return [(day, text) for day, _, text, *_ in read_rows(POSTS, job.store.shard(job.week, shard))]


def _allowed(phrases: Sequence[str], block: BlockList) -> Sequence[str]:
    return [phrase for phrase in phrases if phrase not in block] if block else phrases


def _one_for_each_stem(phrases: Iterable[str]) -> list[str]:
    kept: dict[str, str] = {}
    for phrase in phrases:
        kept.setdefault(stem_phrase(phrase), phrase)
    return list(kept.values())


def _loaded(method: str, version: str, load: Callable[[], Any]) -> Any:
    """One model is kept for each method, so that a worker which serves for months does not grow."""
    models = vars(_MODELS)
    if models.get(method, (None,))[0] != version:
        models[method] = version, load()
    return models[method][1]
