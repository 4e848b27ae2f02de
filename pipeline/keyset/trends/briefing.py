"""What an editor would act on: which queries the posts covered, and which keywords rose."""

import heapq
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby

from keyset.text.stems import stem_word
from keyset.trends.archive import Coverage, Rise
from keyset.trends.tables import Count

_WORD = re.compile(r"[^\W_]+")
_IGNORED = re.compile(r"https?://\S+|['’]s\b|[\u0300-\u036f]|(?<=\b\w)\.(?=\w\b)")
# A post on "Storm vs Panthers" rarely says "vs".
_LINKS = frozenset({"a", "an", "and", "at", "for", "in", "of", "on", "the", "to", "v", "versus", "vs"})
_EXAMPLE_CHARACTERS = 240


def words(text: str) -> frozenset[str]:
    """Stems without accents. Linking words are left out, unless there are no others."""
    found = _WORD.findall(_IGNORED.sub("", unicodedata.normalize("NFKD", text).lower()))
    return frozenset(map(stem_word, [word for word in found if word not in _LINKS] or found))


def coverage(phrases: Sequence[str], posts: Iterable[tuple[date, str, str]]) -> dict[str, Coverage]:
    """A post covers a phrase if it holds all of its words, in any order and form."""
    wanted = {phrase: stems for phrase in phrases if (stems := words(phrase))}
    outlets: defaultdict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[str, tuple[int, str, str]] = {}
    for _, outlet, text in posts:
        held = words(text)
        for phrase, stems in wanted.items():
            if stems <= held:
                outlets[phrase][outlet] += 1
                example = len(text), text, outlet
                examples[phrase] = min(example, examples.get(phrase, example))
    return {
        phrase: Coverage(
            outlets=dict(sorted(outlets[phrase].items(), key=lambda pair: (-pair[1], pair[0]))),
            example=_clipped(text),
            example_outlet=outlet,
        )
        for phrase, (_, text, outlet) in examples.items()
    }


def nearest_keywords(queries: Sequence[str], counts: Iterable[Count]) -> dict[str, str]:
    """For each query, the keyword that shares most words with it, and of those the most frequent."""
    wanted = {query: words(query) for query in queries}
    any_word = frozenset().union(*wanted.values())
    best: dict[str, tuple[int, float, int, str]] = {}
    for keyword, posts, _ in counts:
        if posts and not any_word.isdisjoint(held := words(keyword)):
            for query, stems in wanted.items():
                if shared := len(stems & held):
                    rank = -shared, -posts, len(held), keyword
                    best[query] = min(rank, best.get(query, rank))
    return {query: rank[-1] for query, rank in best.items()}


def rising(now: Iterable[Count], before: Iterable[Count], growth: float, size: int = 10) -> list[Rise]:
    """The largest gains of two posts or more, over last week's count times `growth` in the number of posts.

    Both weeks' counts are in order of keyword, so they are joined without holding either.
    """

    def gains() -> Iterator[tuple[float, str, float, float]]:
        rows = heapq.merge(((word, posts, 0.0) for word, posts, _ in now), ((word, 0.0, n) for word, n, _ in before))
        for keyword, group in groupby(rows, key=lambda row: row[0]):
            pair = list(group)
            new, old = sum(row[1] for row in pair), sum(row[2] for row in pair)
            if new >= 2 and new > old and new > old * growth:
                yield old * growth - new, keyword, old, new

    return [Rise(keyword=keyword, before=old, now=new) for _, keyword, old, new in heapq.nsmallest(size, gains())]


def _clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _EXAMPLE_CHARACTERS else text[:_EXAMPLE_CHARACTERS] + "…"
