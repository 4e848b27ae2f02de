"""Read a week's posts once, and put each query in a tier. Memory does not grow with the number of posts."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from keyset.corpus.words import Words, split
from keyset.trends.archive import Tier
from keyset.trends.coverage.index import Index
from keyset.trends.coverage.matching import Likeness, Match, Places, Strength, Wording
from keyset.trends.coverage.meaning import Near, closest
from keyset.trends.coverage.queries import Reading, Term, indexed, readings
from keyset.trends.tables import StoredPost

_INITIALS = re.compile("[A-Z]{3,4}|[b-df-hj-np-tv-xz]{3,4}")
_ENOUGH_OF_A_QUERY, _WORTH_A_LOOK = 0.6, 0.25
_FEW_POSTS = 4
_SHORTLIST, _PASSAGE_WORDS = 10, 20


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
    *,
    by_meaning: bool = True,
) -> dict[str, Judgement]:
    """Each of `aliases` lists names for one thing. A post need not say the `year`. The encoder knows only English."""
    others = indexed(aliases, words)
    index = Index({query: readings(query, words, others, year) for query in queries}, words)
    evidence = {query: _Evidence() for query in queries}
    spelt_out = {query: _spelt_out(query) for query in queries if _INITIALS.fullmatch(query)}
    holders: Counter[str] = Counter()
    total = 0
    for post in posts if queries else ():
        total += 1
        for query, pattern in spelt_out.items():
            if pattern.search(post.text):
                evidence[query].add(post, Reading(()), Match(Strength.LIKELY))
        parts = split(post.text)
        if not (places := index.places(parts)):
            continue
        holders.update({term.key for term, found in places.items() if any(x == Likeness.SAME for _, x in found)})
        wording, sure = Wording(parts, words), set()
        for query, reading in dict.fromkeys(each for term in places for each in index.readers[term]):
            if query not in sure and evidence[query].could_gain(reading, places):
                match = wording.match(reading, places)
                evidence[query].add(post, reading, match, parts, places)
                if match.strength == Strength.SURE:
                    sure.add(query)

    judgements = {query: found.judgement(holders, total) for query, found in evidence.items()}
    for query, judgement in judgements.items():
        if by_meaning and words.english and judgement.tier == "none":
            # A team that many posts mention is in the news whoever it plays.
            near = [x for x in evidence[query].near if min((holders[t.key] for t in x.side), default=0) <= _FEW_POSTS]
            judgement.post = closest(query, near)
            judgement.tier = "probably" if judgement.post else "none"
    return judgements


class _Evidence:
    """For one query: the shortest post that matches in each way, and a shortlist of those with some of its words."""

    def __init__(self) -> None:
        self._outlets: Counter[str] = Counter()
        self._posts: dict[tuple[Reading, Match], StoredPost] = {}
        self.near: list[Near] = []

    def could_gain(self, reading: Reading, places: Places) -> bool:
        """Once a post covers the query, only others with all its words matter."""
        if self._outlets or reading.respelt or reading.is_guess:
            return all(term in places for side in reading.sides for term in side if term.needed)
        return True

    def add(
        self, post: StoredPost, reading: Reading, match: Match, parts: Sequence[str] = (), places: Places | None = None
    ) -> None:
        if match.strength:
            self._posts[reading, match] = min(self._posts.get((reading, match), post), post, key=_brevity)
        if match.strength == Strength.SURE:
            self._outlets[post.outlet] += 1
        elif places and match.held and (share := _share(reading, match.held, Counter(), 1)) >= _WORTH_A_LOOK:
            at = min(places[term][0][0] for term in match.held)
            passage = "".join(parts[max(0, at - 2 * _PASSAGE_WORDS) : at + 2 * _PASSAGE_WORDS])
            self.near.append(Near(share, passage, post, match.held if len(reading.sides) > 1 else frozenset()))
            self.near = sorted(self.near, key=lambda each: (-each.share, _brevity(each.post)))[:_SHORTLIST]

    def judgement(self, holders: Counter[str], posts: int) -> Judgement:
        enough = [
            (-strength, -share, _brevity(post), post)
            for (reading, (strength, held)), post in self._posts.items()
            if (share := _share(reading, held, holders, posts) if strength == Strength.PART else 1)
            >= _ENOUGH_OF_A_QUERY
        ]
        if not enough:
            return Judgement()
        return Judgement("covered" if self._outlets else "probably", self._outlets, min(enough)[-1])


def _share(reading: Reading, held: frozenset[Term], holders: Counter[str], posts: int) -> float:
    weights = {term: _weight(term, holders[term.key], posts) for side in reading.sides for term in side if term.needed}
    return sum(weight for term, weight in weights.items() if term in held) / sum(weights.values())


def _weight(term: Term, holders: int, posts: int) -> float:
    """A word tells less if the language uses it often, or if many of the week's posts do. Both are on Zipf's scale."""
    in_week = math.log10((holders - _FEW_POSTS) / posts) + 6 if holders > _FEW_POSTS else 0
    return max(0.5, 7.5 - max(term.zipf, in_week, 2.5))


def _spelt_out(initials: str) -> re.Pattern[str]:
    """A whole name with these initials, such as "Paris Saint-Germain"."""
    name = "[ -](?:of |and )?".join(f"{letter}[a-z]+" for letter in initials.upper())
    return re.compile(rf"{name}\b(?![ -][A-Z][a-z])")


def _brevity(post: StoredPost) -> tuple[int, str]:
    return len(post.text), post.text
