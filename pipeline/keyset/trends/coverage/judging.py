"""Read a week's posts once, and put each query in a tier. Memory does not grow with the number of posts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from keyset.corpus.words import Words, split
from keyset.text.lexicon import LONGEST_WORD
from keyset.trends.archive import Tier
from keyset.trends.coverage.matching import Likeness, Strength, Wording, likeness
from keyset.trends.coverage.queries import Reading, Term, indexed, loose_key, readings
from keyset.trends.tables import StoredPost

_Way = tuple[Strength, Reading, frozenset[Term]]
_INITIALS = re.compile("[A-Z]{3,4}|[b-df-hj-np-tv-xz]{3,4}")
_ENOUGH_OF_A_QUERY = 0.6
_WORDS_REMEMBERED = 50_000


@dataclass
class Judgement:
    """`outlets` counts the posts that surely cover the query, and `post` is the best match."""

    tier: Tier = "none"
    outlets: Counter[str] = field(default_factory=Counter)
    post: StoredPost | None = None


def judge(
    queries: Sequence[str],
    posts: Iterable[StoredPost],
    words: Words,
    aliases: Sequence[Sequence[str]] = (),
    year: int | None = None,
) -> dict[str, Judgement]:
    """Each of `aliases` lists names for one thing. A post need not say the `year`."""
    others = indexed(aliases, words)
    index = _Index({query: readings(query, words, others, year) for query in queries}, words)
    judgements = {query: Judgement() for query in queries}
    best: defaultdict[str, dict[_Way, StoredPost]] = defaultdict(dict)
    holders: Counter[str] = Counter()
    spelt_out = {query: _spelt_out(query) for query in queries if _INITIALS.fullmatch(query)}
    total = 0
    for post in posts if queries else ():
        total += 1
        parts = split(post.text)
        for query, pattern in spelt_out.items():
            if pattern.search(post.text):
                _keep(best[query], (Strength.LIKELY, Reading(()), frozenset()), post)
        if not (places := index.places(parts)):
            continue
        holders.update({term.key for term, found in places.items() if any(x == Likeness.SAME for _, x in found)})
        wording, sure = Wording(parts, words), set()
        for query, reading in dict.fromkeys(each for term in places for each in index.readers[term]):
            strength, held = wording.match(reading, places)
            if strength:
                _keep(best[query], (strength, reading, held), post)
            if strength == Strength.SURE:
                sure.add(query)
        for query in sure:
            judgements[query].outlets[post.outlet] += 1

    def share(reading: Reading, held: frozenset[Term]) -> float:
        weights = {term: _weight(term, holders[term.key], total) for term in reading.sides[0] if term.needed}
        return sum(weight for term, weight in weights.items() if term in held) / sum(weights.values())

    for query, matches in best.items():
        ranked = [
            (-strength, -share(reading, held) if strength == Strength.PART else -1, _brevity(post), post)
            for (strength, reading, held), post in matches.items()
        ]
        worst, lacking, _, post = min(ranked)
        if -lacking >= _ENOUGH_OF_A_QUERY:
            judgements[query].tier = "covered" if -worst == Strength.SURE else "probably"
            judgements[query].post = post
    return judgements


def _spelt_out(initials: str) -> re.Pattern[str]:
    """A whole name with these initials, such as "Paris Saint-Germain"."""
    name = "[ -](?:of |and )?".join(f"{letter}[a-z]+" for letter in initials.upper())
    return re.compile(rf"\b{name}\b(?![ -][A-Z][a-z])")


def _keep(posts: dict[_Way, StoredPost], way: _Way, post: StoredPost) -> None:
    posts[way] = min(posts.get(way, post), post, key=_brevity)


def _weight(term: Term, holders: int, posts: int) -> float:
    """A word tells less if the language uses it often, or if this week's posts do."""
    in_week = math.log10((holders - 2) / posts) + 6 if holders > 2 else 0  # on the scale of Zipf, for a headline
    return max(0.5, 7.5 - max(term.zipf, in_week, 2.5))


def _brevity(post: StoredPost) -> tuple[int, str]:
    return len(post.text), post.text


class _Index:
    """Which terms a word is like. Each distinct word is compared once, and only with terms of its first letter."""

    def __init__(self, wanted: dict[str, list[Reading]], words: Words) -> None:
        self._words = words
        self._known: dict[str, tuple[tuple[Term, Likeness], ...]] = {}
        self._by_opening: defaultdict[str, dict[Term, None]] = defaultdict(dict)
        self.readers: defaultdict[Term, list[tuple[str, Reading]]] = defaultdict(list)
        for query, ways in wanted.items():
            for reading in ways:
                for term in (term for side in reading.sides for term in side):
                    self._by_opening[term.key[:1]][term] = None
                    if term.needed:
                        self.readers[term].append((query, reading))

    def places(self, parts: list[str]) -> dict[Term, list[tuple[int, Likeness]]]:
        found: dict[Term, list[tuple[int, Likeness]]] = {}
        for at in range(1, len(parts), 2):
            if (terms := self._known.get(parts[at])) is None:
                terms = self._like(parts[at])
            for term, alike in terms:
                found.setdefault(term, []).append((at, alike))
        return found

    def _like(self, word: str) -> tuple[tuple[Term, Likeness], ...]:
        if len(word) > LONGEST_WORD:
            return ()
        if len(self._known) >= _WORDS_REMEMBERED:
            self._known.clear()
        terms = self._by_opening.get(loose_key(word, self._words)[:1], ())
        like = self._known[word] = tuple((term, x) for term in terms if (x := likeness(word, term, self._words)))
        return like
