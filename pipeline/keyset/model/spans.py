"""Every plausible span of a batch, grouped into the phrases of each document."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keyset.model.facts import MULTIPLIER, Kind
from keyset.model.tokens import TokenBatch

MAX_TOKENS = 6
Ranges = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Spans:
    """Occurrences, sorted by `phrase` and then by place: the `first` token and `size` in tokens of each.

    Phrases are numbered in the order of their first occurrences, so a document's are consecutive.
    """

    first: np.ndarray
    size: np.ndarray
    phrase: np.ndarray
    document: np.ndarray  # of each phrase

    @cached_property
    def last(self) -> np.ndarray:
        return self.first + self.size - 1

    @cached_property
    def count(self) -> np.ndarray:
        return np.bincount(self.phrase)

    @cached_property
    def earliest(self) -> np.ndarray:
        """Each phrase's first occurrence."""
        return np.cumsum(self.count) - self.count

    @cached_property
    def members(self) -> np.ndarray:
        """(occurrences, longest): the tokens of each, padded with token 0, which is a boundary."""
        return _members(self.first, self.size)

    @cached_property
    def first_members(self) -> np.ndarray:
        """(phrases, longest): the `members` of each phrase's first occurrence."""
        return _members(self.first[self.earliest], self.size[self.earliest])


def _members(first: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Stored a column after another, which is how it is read."""
    places = np.arange(size.max(initial=1))[:, None]
    return ((first + places) * (places < size)).T


def plausible(tokens: TokenBatch) -> Ranges:
    """Spans within a sentence that hold a content word and no punctuation, and have no function word at an end.

    Inside, only a link such as "of" may stand, unless both ends are capitalised, as in "Food and Drug Administration".
    """
    kind = np.append(tokens.kind, [Kind.MARK] * MAX_TOKENS)
    sentence = np.append(tokens.sentence, [-1] * MAX_TOKENS)
    named = tokens.fact("capital") & ~tokens.in_title_case
    bound = np.append(tokens.bound, False)
    first = np.flatnonzero(kind >= Kind.NUMBER)
    least = most = kind[first]
    firsts, sizes = [], []
    for size in range(1, MAX_TOKENS + 1):
        last = first + size - 1
        alive = (kind[last] > Kind.MARK) & (sentence[last] == sentence[first])
        first, last = first[alive], last[alive]
        least, most = np.minimum(least[alive], kind[last]), np.maximum(most[alive], kind[last])
        ends = (kind[last] >= Kind.NUMBER) & (most == Kind.CONTENT) & ~bound[first] & ~bound[last + 1]
        ends &= (least >= Kind.LINK) | (named[first] & named[last])
        if size == 1:
            ends &= tokens.ends[first] - tokens.starts[first] > 1
        firsts.append(first[ends])
        sizes.append(np.full(ends.sum(), size))
        alive = (least >= Kind.LINK) | named[first]
        first, least, most = first[alive], least[alive], most[alive]
    return np.concatenate(firsts), np.concatenate(sizes)


def hashes(tokens: TokenBatch, first: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Equal for spans that are variants of one phrase."""
    key, shift = tokens.fact("key"), tokens.fact("shift")
    found = key[first]
    for place in range(1, size.max(initial=0)):
        longer = np.flatnonzero(size > place)
        token = first[longer] + place
        found[longer] = found[longer] * shift[token] + key[token]
    return found


def in_document(hashed: np.ndarray, document: np.ndarray) -> np.ndarray:
    return hashed * np.uint64(MULTIPLIER) + document.astype(np.uint64)


def numbered(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number for each key, in the order in which they first come, and the first place of each number."""
    order = np.argsort(keys)
    in_order = keys[order]
    starts = np.flatnonzero(np.append(True, in_order[1:] != in_order[:-1])[: len(keys)])
    first_place = np.empty_like(order)
    first_place[order] = np.repeat(np.minimum.reduceat(order, starts), np.diff(starts, append=len(keys)))
    is_first = first_place == np.arange(len(keys))
    return (np.cumsum(is_first) - 1)[first_place], np.flatnonzero(is_first)


def grouped(tokens: TokenBatch, first: np.ndarray, size: np.ndarray) -> Spans:
    order = np.argsort(first * (size.max(initial=0) + 1) + size)
    first, size = first[order], size[order]
    phrase, earliest = numbered(in_document(hashes(tokens, first, size), tokens.document[first]))
    order = np.argsort(phrase, kind="stable")
    return Spans(first[order], size[order], phrase[order], tokens.document[first[earliest]])
