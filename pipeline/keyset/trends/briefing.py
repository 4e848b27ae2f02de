"""What an editor would act on: which queries the posts covered, and which stories rose."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from itertools import chain, groupby

import numpy as np
import pyarrow as pa

from keyset.corpus.words import Words, split
from keyset.trends.archive import Coverage, QueryNote, Rise
from keyset.trends.counts import Counts, merged
from keyset.trends.coverage.judging import Judgement, judge
from keyset.trends.coverage.queries import loose_key
from keyset.trends.tables import StoredPost
from keyset.trends.weeks import Week

Posts = Callable[[Week], Iterator[StoredPost]]

JUST_BEFORE = timedelta(days=3)
_CANDIDATES = 300
_STORIES = 10
_EXAMPLE_CHARACTERS = 240


def query_notes(
    week: Week, before: Week | None, posts: Posts, words: Words, aliases: Sequence[Sequence[str]]
) -> list[QueryNote]:
    """A query that no post of the week covers is looked for in the last days of the week before."""
    now = judge(list(week.queries), posts(week), words, aliases, week.start.year, by_meaning=not week.given)
    gaps = [query for query, judgement in now.items() if judgement.tier == "none"]
    late = (post for post in (posts(before) if before else ()) if post.day >= week.start - JUST_BEFORE)
    earlier = judge(gaps, late, words, aliases, week.start.year, by_meaning=False) if not week.given else {}
    return [
        QueryNote(
            query=query,
            weight=weight,
            tier=now[query].tier,
            covered=now[query].tier == "covered",
            coverage=_judged(now[query], week),
            earlier=_judged(earlier[query], week) if query in earlier and earlier[query].tier == "covered" else None,
        )
        for query, weight in week.queries.items()
    ]


def nearest_keywords(queries: Sequence[str], counts: Counts, words: Words) -> dict[str, str]:
    """For each query, the keyword that shares most words with it, and of those the most frequent."""
    wanted = {query: _content(query, words) for query in queries}
    openings = {word[:3] for held in wanted.values() for word in held}
    best: dict[str, tuple[int, float, int, str]] = {}
    rows = (zip(batch["keyword"].to_pylist(), batch["posts"].to_pylist(), strict=True) for batch in counts)
    for keyword, posts in chain.from_iterable(rows) if queries else ():
        # A large week has millions of keywords, and this look spares most of them the full one.
        if posts and (not keyword.isascii() or any(word[:3] in openings for word in keyword.replace("-", " ").split())):
            held = _content(keyword, words)
            for query, keys in wanted.items():
                if shared := len(keys & held):
                    rank = -shared, -posts, len(held), keyword
                    best[query] = min(rank, best.get(query, rank))
    return {query: rank[-1] for query, rank in best.items()}


def gains(now: Counts, before: Counts, growth: float) -> list[Rise]:
    """The keywords that gained most, over last week's count times `growth` in the number of posts.

    Both weeks' counts are in order of keyword, so they are joined without holding either.
    """

    def side_by_side(counts: Counts, is_new: bool) -> Iterator[pa.RecordBatch]:
        for batch in counts:
            posts = batch["posts"].to_numpy()
            yield pa.record_batch({"keyword": batch["keyword"], "old": posts * (not is_new), "new": posts * is_new})

    def each() -> Iterator[tuple[float, str, float, float]]:
        for batch in merged([side_by_side(now, is_new=True), side_by_side(before, is_new=False)]):
            old, new = batch["old"].to_numpy(), batch["new"].to_numpy()
            losses, gained = old * growth - new, np.flatnonzero((new > old) & (new > old * growth))
            best = gained[np.argsort(losses[gained], kind="stable")[:_CANDIDATES]]
            yield from zip(losses[best], *batch.take(best).to_pydict().values(), strict=True)

    return [Rise(keyword=word, before=old, now=new) for _, word, old, new in heapq.nsmallest(_CANDIDATES, each())]


def rising_stories(gained: Sequence[Rise], week: Week, before: Week, posts: Posts, words: Words) -> list[Rise]:
    from keyset.corpus.stories import stories  # a process that only hands out jobs is spared SciPy

    texts = (post.text for post in posts(week)), (post.text for post in posts(before))
    found = stories([rise.keyword for rise in gained], *texts, words, week.outlets, _STORIES)
    outlets: list[Counter[str]] = [Counter() for _ in found]
    examples: dict[int, StoredPost] = {}
    members = heapq.merge(*([(int(number), at) for number in story.posts] for at, story in enumerate(found)))
    central = [set(story.central.tolist()) for story in found]
    numbered = enumerate(posts(week))
    for number, group in groupby(members, key=lambda pair: pair[0]):
        post = next(post for place, post in numbered if place == number)
        for _, at in group:
            outlets[at][post.outlet] += 1
            if number in central[at]:
                examples[at] = min(post, examples.get(at, post), key=lambda each: (len(each.text), each.text))
    return [
        Rise(
            keyword=story.name,
            related=story.related,
            before=story.before,
            now=len(story.posts),
            coverage=_coverage(outlets[at], examples[at]),
        )
        for at, story in enumerate(found)
    ]


def rising_keywords(gained: Sequence[Rise], words: Words) -> list[Rise]:
    """With no posts to look in, keywords are of one story if they share a word that is not an everyday one."""
    from keyset.corpus.stories import tells_a_story

    kept: list[tuple[Rise, frozenset[str]]] = []
    for rise in gained:
        if rise.now >= 2 and tells_a_story(rise.keyword.title(), words):
            telling = frozenset(key for key in _content(rise.keyword, words) if tells_a_story(key.title(), words))
            story = next((story for story, keys in kept if keys & telling), None)
            if story is None:
                kept.append((rise, telling))
            elif len(story.related) < 4:
                story.related.append(rise.keyword)
    return [rise for rise, _ in kept[:_STORIES]]


def _content(phrase: str, words: Words) -> frozenset[str]:
    written = split(phrase)[1::2]
    return frozenset(loose_key(word, words) for word in [x for x in written if not words.is_function(x)] or written)


def _judged(judgement: Judgement, week: Week) -> Coverage:
    return Coverage() if judgement.post is None or week.given else _coverage(judgement.outlets, judgement.post)


def _coverage(outlets: Counter[str], post: StoredPost) -> Coverage:
    return Coverage(
        outlets=dict(sorted(outlets.items(), key=lambda pair: (-pair[1], pair[0]))),
        example=_clipped(post.text),
        example_outlet=post.outlet,
        headline=_clipped(post.headline),
        link=post.link,
        day=post.day,
    )


def _clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _EXAMPLE_CHARACTERS else text[:_EXAMPLE_CHARACTERS] + "…"
