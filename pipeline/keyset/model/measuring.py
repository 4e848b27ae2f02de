"""F1 straight from the arrays, quick enough to try many settings on labelled documents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyset.model.choosing import Picks, Scored, SetTerms, choose, offered, worth_keeping
from keyset.scoring.f1 import CUTOFFS


@dataclass(frozen=True)
class Judged:
    """A scored batch. `gold` is from `batches.gold_numbers`, and `sizes` counts each document's gold."""

    scored: Scored
    gold: np.ndarray
    sizes: np.ndarray

    def picks(self, terms: SetTerms) -> Picks:
        return choose(self.scored, terms, max(CUTOFFS), offered(self.scored, terms))

    def f1(self, picks: Picks, kept: np.ndarray) -> np.ndarray:
        """Of each document, in percent. A second phrase with the same stems is dropped, as the scorer drops it."""
        gold, document = self.gold[picks.phrase[kept]], picks.document[kept]
        _, earliest = np.unique(gold, return_index=True)
        hits = np.bincount(document[earliest[gold[earliest] >= 0]], minlength=len(self.sizes))
        return 200 * hits / np.maximum(np.bincount(document[earliest], minlength=len(self.sizes)) + self.sizes, 1)

    def automatic_f1(self, picks: Picks, terms: SetTerms) -> np.ndarray:
        return self.f1(picks, worth_keeping(picks, self.scored, terms))


def f1_at(corpus: Sequence[Judged], terms: SetTerms, cutoffs: Sequence[int] = CUTOFFS) -> np.ndarray:
    """(cutoffs, documents)."""
    chosen = [(batch, batch.picks(terms)) for batch in corpus]
    return np.array([np.concatenate([batch.f1(picks, picks.rank < k) for batch, picks in chosen]) for k in cutoffs])
