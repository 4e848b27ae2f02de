"""Choose each document's phrases as a set, for a whole batch at once.

    F(S) = sum of worth(p) - sum over pairs of (shared * their share of words ** 2 + similar * their excess cosine)

Greedy search adds the phrase of highest gain among the worthiest SHORTLIST. A phrase is padding, and is never added, if
it is probably no noun phrase, if it has a tiny share of a short text's odds,
or if all its occurrences overlap phrases that are already in the set.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from pydantic import Field, FiniteFloat

from keyset.model.facts import Kind
from keyset.model.features import Reading
from keyset.model.spans import numbered
from keyset.settings import Settings

SHORTLIST = 40
LARGEST_AUTOMATIC = 15
_SYNONYM_FROM = 0.5  # phrases on one topic often reach this cosine without meaning the same
_MOST_DIVERSE = 8.0


class SetTerms(Settings):
    """The scalars that are chosen by F1 on development splits.

    A phrase is offered if its probability of being a whole noun phrase is `least_whole`, or if it lies inside one and
    has `least_share` of the worthiest phrase's odds. Either way it needs a share of its document's odds that grows with
    `floor`. One that recurs, with a probability above `nests_from`, may overlap a chosen phrase, as "parrainage" does
    "processus de parrainage".
    With top="auto", the set closes at the first phrase whose gain + `by_expected` * `expected` - `by_rank` * log rank
    is under `least_gain`.
    """

    shared: FiniteFloat = 0
    similar: FiniteFloat = 0
    least_whole: float = Field(default=0.3, ge=0, le=1)
    least_intact: float = Field(default=0.3, ge=0, le=1)
    least_share: float = Field(default=0.05, ge=0, le=1)
    floor: float = Field(default=5, ge=0)
    nests_from: float = Field(default=1, ge=0, le=1)
    by_expected: FiniteFloat = 1
    by_rank: FiniteFloat = 0
    least_gain: FiniteFloat = -1


@dataclass(frozen=True, slots=True)
class Scored:
    """A reading with each phrase's worth, and the `whole`, `intact` and `expected` of `network.Outputs`."""

    reading: Reading
    worth: np.ndarray
    whole: np.ndarray
    intact: np.ndarray
    expected: np.ndarray


class Picks(NamedTuple):
    """In order of document and then of rank. `gain` is a log share of the document's odds, and never rises."""

    phrase: np.ndarray
    document: np.ndarray
    rank: np.ndarray
    gain: np.ndarray


def log_shares(worth: np.ndarray, document: np.ndarray) -> np.ndarray:
    odds = np.exp(np.clip(worth.astype(np.float64), -200, 200))
    return np.log(odds / np.bincount(document, odds)[document])


def ranks(document: np.ndarray) -> np.ndarray:
    """Each entry's place among those of its document, which are consecutive."""
    return np.arange(len(document)) - np.searchsorted(document, document)


def _floor_shape(spans: np.ndarray) -> np.ndarray:
    """Highest for a post or an abstract. One sentence's few noun phrases all matter, and a long text has no padding."""
    return spans / (spans + 60) ** 2 * np.exp(-spans / 500)


def offered(scored: Scored, terms: SetTerms) -> np.ndarray:
    """A text with any candidate gets at least its worthiest."""
    document = scored.reading.spans.document
    best = np.full(document[-1] + 1, -np.inf)
    np.maximum.at(best, document, scored.worth)
    share = np.exp(scored.worth - best[document])
    is_part = (scored.intact >= terms.least_intact) & (share >= terms.least_share)
    floor = terms.floor * _floor_shape(np.bincount(document)[document])
    kept = ((scored.whole >= terms.least_whole) | is_part) & (share >= floor * np.bincount(document, share)[document])
    return kept | ((share == 1) & (np.bincount(document, kept)[document] == 0))


def choose(
    scored: Scored,
    terms: SetTerms,
    top: int,
    allowed: np.ndarray,
    *,
    may_overlap: np.ndarray | None = None,
    diversity: float | None = None,
) -> Picks:
    """Up to `top` of the `allowed` phrases for each document. A smaller `top` gives the start of the same list."""
    reading, spans = scored.reading, scored.reading.spans
    worth = log_shares(scored.worth, spans.document)
    order = np.flatnonzero(allowed)
    order = order[np.lexsort((-worth[order], spans.document[order]))]
    place = ranks(spans.document[order])
    listed, rest = order[place < SHORTLIST], order[place >= SHORTLIST]
    rows, columns = spans.document[listed], place[place < SHORTLIST]
    documents = np.arange(len(reading.tokens.cleaned))
    table = np.zeros((len(documents), columns.max(initial=0) + 1), dtype=np.intp)
    gains = np.full(table.shape, -np.inf)
    table[rows, columns], gains[rows, columns] = listed, worth[listed]
    pairs = _Pairs(reading, table, terms, diversity)
    nests = (scored.whole > terms.nests_from) & (spans.count > 1)
    taken = _Taken(reading, listed, nests if may_overlap is None else nests | may_overlap)

    steps = []
    for _ in range(min(top, SHORTLIST)):
        best = gains.argmax(axis=1)
        gain = gains[documents, best]
        alive = gain > -np.inf
        if not alive.any():
            break
        steps.append((table[documents, best][alive], gain[alive]))
        gains[documents, best] = -np.inf
        gains -= pairs.penalty(best)
        gains[taken.add(steps[-1][0])[table]] = -np.inf
    steps.append((rest, worth[rest]))
    phrase, gain = (np.concatenate(each) for each in zip(*steps, strict=True))
    if len(rest):
        is_late = np.arange(len(phrase)) >= len(phrase) - len(rest)
        kept = (
            ~is_late
            | taken.free_in_turn(rest, np.bincount(spans.document[phrase[~is_late]], minlength=len(documents)), top)[
                phrase
            ]
        )
        phrase, gain = phrase[kept], gain[kept]
    by_document = np.argsort(spans.document[phrase], kind="stable")
    phrase, gain = phrase[by_document], gain[by_document]
    document = spans.document[phrase]
    rank = ranks(document)
    # The phrases past the shortlist paid no penalty, so their gains may need holding down.
    for at in np.flatnonzero((rank > 0) & (gain > np.roll(gain, 1))).tolist():
        stop = np.searchsorted(document, document[at], side="right")
        gain[at - 1 : stop] = np.minimum.accumulate(gain[at - 1 : stop])
    return Picks(phrase, document, rank, gain)


def worth_keeping(picks: Picks, scored: Scored, terms: SetTerms) -> np.ndarray:
    """Which picks top="auto" keeps."""
    value = picks.gain + terms.by_expected * scored.expected[picks.phrase] - terms.by_rank * np.log(picks.rank + 1)
    return (value >= terms.least_gain) | (picks.rank == 0)


class _Pairs:
    """What each shortlisted phrase pays for one that joins the set."""

    def __init__(self, reading: Reading, table: np.ndarray, terms: SetTerms, diversity: float | None) -> None:
        self._terms, self._diversity = terms, diversity
        members = reading.spans.first_members.T.take(table, axis=1)
        worded = reading.tokens.kind >= Kind.NUMBER
        self._keys = np.where(worded, numbered(reading.tokens.fact("key"))[0], -1).astype(np.int32).take(members)
        self._sizes = np.maximum(worded.take(members).sum(axis=0), 1)
        self._vectors = reading.vectors(table.ravel()).reshape(*table.shape, -1) if diversity or terms.similar else None

    def penalty(self, best: np.ndarray) -> np.ndarray:
        rows = np.arange(len(best))
        joining = self._keys[:, rows, best]
        is_shared = np.zeros(self._keys.shape, dtype=bool)
        for key in np.where(joining < 0, -2, joining)[(joining >= 0).any(axis=1)]:  # a non-word matches nothing
            is_shared |= self._keys == key.repeat(self._keys.shape[2]).reshape(self._sizes.shape)
        words = is_shared.sum(axis=0, dtype=np.uint8)
        shared = np.minimum(words / np.minimum(self._sizes, self._sizes[rows, best, None]), 1)
        cosine = 0 if self._vectors is None else np.einsum("dkv,dv->dk", self._vectors, self._vectors[rows, best])
        if self._diversity is not None:
            return _MOST_DIVERSE * self._diversity * np.maximum(shared, np.maximum(cosine, 0)) ** 2
        excess = np.maximum(cosine - _SYNONYM_FROM, 0) / (1 - _SYNONYM_FROM)
        return self._terms.shared * shared**2 + self._terms.similar * excess


class _Taken:
    """The tokens that the chosen phrases cover."""

    def __init__(self, reading: Reading, listed: np.ndarray, may_overlap: np.ndarray) -> None:
        self._spans = spans = reading.spans
        self._may_overlap = may_overlap
        self._covered = np.zeros(len(reading.tokens.word), dtype=bool)
        is_listed = np.zeros(len(spans.document), dtype=bool)
        is_listed[listed] = True
        occurrences = np.flatnonzero(is_listed[spans.phrase])
        self._members, self._phrase = spans.members.T.take(occurrences, axis=1), spans.phrase[occurrences]

    def add(self, phrases: np.ndarray) -> np.ndarray:
        """Returns whether each phrase has now lost all its occurrences."""
        is_new = np.zeros(len(self._may_overlap), dtype=bool)
        is_new[phrases] = True
        self._covered[self._members[:, is_new[self._phrase]]] = True
        self._covered[0] = False
        has_room = self._may_overlap.copy()
        has_room[self._phrase[~self._covered.take(self._members).any(axis=0)]] = True
        return ~has_room

    def free_in_turn(self, phrases: np.ndarray, held: np.ndarray, top: int) -> np.ndarray:
        """Which of the phrases past the shortlist fill the sets, which now hold `held` phrases each."""
        spans = self._spans
        kept = np.zeros(len(spans.document), dtype=bool)
        for phrase in phrases[held[spans.document[phrases]] < top].tolist():
            members = spans.members[spans.earliest[phrase] :][: spans.count[phrase]]
            if held[spans.document[phrase]] < top and (
                self._may_overlap[phrase] or not self._covered[members].any(axis=1).all()
            ):
                kept[phrase] = True
                held[spans.document[phrase]] += 1
                self._covered[members] = True
                self._covered[0] = False
        return kept
