"""What rose from one set of posts to the next, with the phrases of one story put together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csc_array
from scipy.stats import binom

from keyset.corpus.mentions import Finder, Forms, documents_of, mention_matrix, tidy_forms
from keyset.corpus.words import Words, is_acronym, plain, split

_OF_ANY_OUTLET = frozenset({"the", "news", "online", "com", "co", "uk", "au"})
_EVERYDAY_ZIPF, _EVERYDAY_PHRASE_ZIPF, _VAGUE_ZIPF, _STEADY_ZIPF = 5.0, 5.6, 4.7, 4.4
_LEAST_POSTS, _LEAST_GROWTH, _LEAST_SURE_GROWTH, _SURE = 2, 2.0, 1.3, 0.01
_SHARED_POSTS = 0.4
_ANCHOR_SHARE, _ANCHOR_LIFT = 0.5, 4
_RELATED, _SHORT_PHRASE, _LEAST_SHARE_NAMED = 3, 3, 0.1


@dataclass(frozen=True)
class Story:
    """`posts` are the numbers of the posts that mention any of its phrases, and `central` ones mention the most."""

    name: str
    related: list[str]
    before: int
    posts: np.ndarray
    central: np.ndarray


def tells_a_story(phrase: str, words: Words, outlets: Collection[str] = ()) -> bool:
    """Dates, numbers, outlets' own names and everyday words are in the posts of any story."""
    own = set(words.subject(phrase))
    if not own or _names_outlet(own, outlets):
        return False
    if _is_name(phrase, words):
        return True
    if len(own) == 1:
        return all(words.zipf(word) < _EVERYDAY_ZIPF and words.tag(word) in "NSPG" for word in own)
    return min(map(words.zipf, own)) < _EVERYDAY_PHRASE_ZIPF


def _names_outlet(own: set[str], outlets: Collection[str]) -> bool:
    """The word "BBC" names BBC News, but "Manchester" is not the Manchester Evening News."""
    names, acronyms = _outlet_names(frozenset(outlets))
    return own - _OF_ANY_OUTLET in names or own in acronyms


@lru_cache(maxsize=1)
def _outlet_names(outlets: frozenset[str]) -> tuple[set[frozenset[str]], set[frozenset[str]]]:
    names, acronyms = set(), set()
    for outlet in outlets:
        if name := [word for word in map(plain, split(outlet)[1::2]) if word not in _OF_ANY_OUTLET]:
            names.add(frozenset(name))
            if is_acronym(outlet.split()[0]):
                acronyms.add(frozenset(name[:1]))
    return names, acronyms


def stories(
    phrases: Iterable[str],
    now: Iterable[str],
    before: Iterable[str],
    words: Words,
    outlets: Collection[str] = (),
    size: int = 10,
) -> list[Story]:
    """A phrase, or a word of one, counts in every post that mentions it, and rises if it outgrows the posts."""
    with_words = (each for phrase in phrases for each in (phrase, *split(phrase)[1::2]) if not words.is_function(each))
    finder = Finder(list({words.phrase_key(each): each for each in with_words}.values()), words)
    forms: Forms = defaultdict(Counter)
    new, old = mention_matrix(finder, now, forms), mention_matrix(finder, before)
    if not (new.shape[0] and old.shape[0]):
        return []
    outlets = frozenset(outlets)
    names = {number: tidy_forms(written)[0] for number, written in forms.items()}
    names = {number: name for number, name in names.items() if tells_a_story(name, words, outlets)}
    counts, earlier, growth = np.diff(new.indptr), np.diff(old.indptr), new.shape[0] / old.shape[0]
    expected = earlier * growth
    is_sure = binom.sf(counts - 1, counts + earlier, growth / (1 + growth)) < _SURE
    rose = (counts >= _LEAST_POSTS) & (counts > earlier)
    rose &= counts >= expected * np.where(is_sure, _LEAST_SURE_GROWTH, _LEAST_GROWTH)
    merit = (counts - expected) * np.log((counts + 1) / (expected + 1))
    ranked = sorted(filter(rose.__getitem__, names), key=lambda at: (-merit[at], -len(names[at].split()), names[at]))

    found = []
    for group in _joined(_grouped(ranked, new, 4 * size), new, list(names)):
        first = group.members[0]
        # A common word that no other phrase goes with, such as "shock", is in posts of many stories.
        if len(group.members) == 1 and " " not in names[first] and not _is_name(names[first], words):
            is_steady = words.zipf(names[first]) >= (_STEADY_ZIPF if earlier[first] else _VAGUE_ZIPF)
            if is_steady or not is_sure[first]:
                continue
        name, *related = _distinct_names({names[each]: counts[each] for each in group.members}, words)
        held, in_earlier = new[:, group.members].sum(axis=1), np.count_nonzero(old[:, group.members].sum(axis=1))
        central = np.flatnonzero(held == held.max())
        found.append(Story(name, related[:_RELATED], int(in_earlier), group.posts, central))
    return found[:size]


@dataclass
class _Group:
    members: list[int]
    posts: np.ndarray

    def share_of(self, other: "_Group") -> float:
        return len(np.intersect1d(other.posts, self.posts, assume_unique=True)) / len(other.posts)

    def take(self, other: "_Group") -> None:
        self.members, self.posts = self.members + other.members, np.union1d(self.posts, other.posts)


def _grouped(ranked: Sequence[int], mentions: csc_array, most: int) -> list[_Group]:
    """A phrase joins the group that already has the largest share of its posts."""
    groups: list[_Group] = []
    holds = np.zeros((mentions.shape[0], most), bool)
    for number in ranked:
        own = _Group([number], documents_of(mentions, number))
        shares = holds[own.posts].mean(axis=0)
        if groups and shares.max() >= _SHARED_POSTS:
            groups[at := int(shares.argmax())].take(own)
            holds[own.posts, at] = True
        elif len(groups) < most:
            holds[own.posts, len(groups)] = True
            groups.append(own)
    return groups


def _joined(groups: Sequence[_Group], mentions: csc_array, telling: list[int]) -> list[_Group]:
    """Groups are also one story if most posts of each have a phrase that few other posts have, such as a place."""
    columns = mentions[:, telling]
    posts, by_post = np.diff(columns.indptr), columns.tocsr()
    usual = posts / columns.shape[0]

    def is_anchored(group: _Group, other: _Group, shared: np.ndarray) -> bool:
        """A country's name is in most posts of many stories, and mostly in posts of others."""
        if not shared.any():
            return False
        held = by_post[np.union1d(group.posts, other.posts)].sum(axis=0)
        return bool((shared & (held >= _ANCHOR_SHARE * posts)).any())

    kept: list[tuple[_Group, np.ndarray]] = []
    for group in groups:
        shares = by_post[group.posts].mean(axis=0)
        anchors = (shares >= _ANCHOR_SHARE) & (shares >= _ANCHOR_LIFT * usual)
        for other, theirs in kept:
            if is_anchored(group, other, anchors & theirs) or other.share_of(group) >= _SHARED_POSTS:
                other.take(group)
                break
        else:
            kept.append((group, anchors))
    return [group for group, _ in kept]


def _is_name(phrase: str, words: Words) -> bool:
    return any(words.is_name(word, capital_tells=at > 0) for at, word in enumerate(split(phrase)[1::2]))


def _distinct_names(posts: Mapping[str, int], words: Words) -> list[str]:
    """Names and short phrases say most. "Porter" gives way to "Christian Porter" if that has a third of its posts."""
    keys = {name: set(map(words.key, split(name)[1::2])) for name in posts}

    def worth(name: str) -> float:
        return posts[name] * (1.5 if _is_name(name, words) else 1) * (2 if 1 < len(keys[name]) <= _SHORT_PHRASE else 1)

    ranked = sorted(posts, key=lambda name: -worth(name))
    kept: list[str] = []
    for name in (each for each in ranked if posts[each] >= _LEAST_SHARE_NAMED * posts[ranked[0]]):
        longer = (x for x in ranked if keys[name] < keys[x] and len(keys[x]) <= _SHORT_PHRASE)
        name = next((other for other in longer if posts[other] >= posts[name] / 3), name)
        if not any(keys[name] & keys[other] for other in kept):
            kept.append(name)
    return kept
