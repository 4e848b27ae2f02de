"""Three ways to look for a set of high value. Each yields (phrase, gain in value), best first."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from keyset.model.v1.pool import PhrasePool
from keyset.model.v1.set_function import SHORTLIST, Scalars, SetValue, over

Picks = Iterator[tuple[int, float]]
BEAM_WIDTH = 4


class _Growing:
    """A set, with the running sums that give every other phrase's gain at once."""

    def __init__(self, function: SetValue) -> None:
        self._function = function
        self._worth = function.worth.copy()
        self._toward_document = function.relevance.copy()  # (sum + v) . document
        self._squared_length = np.ones_like(function.worth)  # |sum + v|^2
        self._sum_length = self._covered = 0.0

    def gains(self) -> np.ndarray:
        if not self._function.coverage:
            return self._worth
        cosines = self._toward_document / np.sqrt(np.maximum(self._squared_length, 1e-6))
        return self._worth + self._function.coverage * (cosines - self._covered)

    def add(self, phrase: int) -> None:
        function = self._function
        self._worth -= function.penalty[phrase]
        self._worth[phrase] = -np.inf
        if function.coverage:
            length = float(self._squared_length[phrase])
            self._covered = float(self._toward_document[phrase]) / max(length, 1e-6) ** 0.5
            self._toward_document += function.relevance[phrase]
            self._squared_length += 2 * function.similarity[phrase] + (length - self._sum_length)
            self._sum_length = length


def greedy(function: SetValue, first: Sequence[int] = ()) -> Picks:
    """Add the phrase of highest gain, again and again. The phrases of `first` are used up before any other."""
    growing = _Growing(function)
    waiting = list(first)
    for _ in function.worth:
        gains = growing.gains()
        best = waiting.pop(int(gains[waiting].argmax())) if waiting else int(gains.argmax())
        yield best, float(gains[best])
        growing.add(best)


def beam(function: SetValue, size: int) -> Picks:
    """Keep the best few sets of each size."""
    sets: dict[tuple[int, ...], float] = {(): 0.0}
    for _ in range(min(size, len(function.worth))):
        larger = {}
        for members, value in sets.items():
            growing = _Growing(function)
            for member in members:
                growing.add(member)
            gains = growing.gains()
            for phrase in np.argsort(-gains, kind="stable")[:BEAM_WIDTH].tolist():
                if phrase not in members:
                    larger[tuple(sorted((*members, phrase)))] = value + float(gains[phrase])
        sets = dict(sorted(larger.items(), key=lambda pair: -pair[1])[:BEAM_WIDTH])
    return greedy(function, next(iter(sets)))


def observations(function: SetValue) -> np.ndarray:
    """What the agent sees, (k, 4): worth, relevance, and the sum and most of the penalties with worthier phrases."""
    with_worthier = np.tril(function.penalty, -1)  # a shortlist is in order of worth
    return np.column_stack([function.worth, function.relevance, with_worthier.sum(axis=1), with_worthier.max(axis=1)])


def agent(function: SetValue, policy: Sequence[float]) -> Picks:
    """Rank in one pass, by a policy that was trained with the set function as its reward."""
    logits = observations(function) @ np.array(policy)
    return ((phrase, float(logits[phrase])) for phrase in np.argsort(-logits, kind="stable").tolist())


def select(pool: PhrasePool, worth: np.ndarray, scalars: Scalars, size: int) -> Picks:
    """Every phrase of the pool: the shortlist in the search's order, then the rest by worth."""
    order = np.argsort(-worth, kind="stable")
    shortlist = order[:SHORTLIST]
    function = over(pool, shortlist, worth, scalars)
    if scalars.search == "agent":
        picks = agent(function, scalars.agent)
    else:
        picks = beam(function, size) if scalars.search == "beam" else greedy(function)
    return chain(
        ((int(shortlist[at]), gain) for at, gain in picks),
        ((int(number), float(worth[number])) for number in order[SHORTLIST:]),
    )
