"""A labelled corpus, ready to be scored quickly under many settings of the scalars."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from keyset.model.learning.examples import Example
from keyset.model.v1.network import Network
from keyset.model.v1.search import select
from keyset.model.v1.set_function import Scalars, point_terms
from keyset.records import Document
from keyset.text.porter import porter

_CUTOFFS = np.array([5, 10, 15])
_OUT_OF_REACH = 1e6


class Labelled:
    """One document: each phrase's point terms, and whether it is gold."""

    def __init__(self, document: Document, example: Example, network: Network) -> None:
        reading = example.reading
        self.pool = example.pool
        self.gold = document.gold
        self.terms = point_terms(self.pool, network) if self.pool else np.zeros((0, 0))
        self.texts = [reading.keyphrase(at, 0).text for at in range(len(reading.phrases))]
        self.hits = np.array([porter(text) in document.gold for text in self.texts], dtype=float)
        self._is_noun_phrase = np.array([phrase.whole > 0 for phrase in reading.phrases])

    def choose(self, scalars: Scalars, *, noun_phrases_only: bool = False) -> list[int]:
        if self.pool is None:
            return []
        worth = self.terms @ scalars.point_weights()
        allowed = self._is_noun_phrase | (not noun_phrases_only)
        picks = select(self.pool, np.where(allowed, worth, -_OUT_OF_REACH), scalars, _CUTOFFS[-1])
        return [number for number, _ in islice(picks, _CUTOFFS[-1]) if allowed[number]]

    def f1(self, scalars: Scalars) -> float:
        """The mean of F1 at 5, 10 and 15."""
        hits = self.hits[self.choose(scalars)]
        found = np.minimum(_CUTOFFS, len(hits))
        return float(np.mean(200 * np.append(0, hits.cumsum())[found] / np.maximum(found + len(self.gold), 1)))


def mean_f1(corpora: Sequence[Sequence[Labelled]], scalars: Scalars) -> float:
    """Each corpus counts equally."""
    return float(np.mean([np.mean([each.f1(scalars) for each in corpus]) for corpus in corpora]))
