"""A document's phrases as arrays: all that a set function sees."""

from dataclasses import dataclass

import numpy as np

from keyset.encoders.onnx import unit
from keyset.model.v1.reading import Reading
from keyset.model.v1.static import StaticVectors

_SYNONYM_FROM = 0.5  # phrases on one topic often reach this cosine without meaning the same


@dataclass(frozen=True, slots=True)
class PhrasePool:
    """n phrases in d dimensions.

    `features` is (n, FEATURES); `vectors` (n, d) are unit; `relevance` (n) is their cosine with the document;
    `edges` (n, 2d) holds the unit vectors of each phrase's first and last word.
    """

    stems: list[tuple[str, ...]]
    features: np.ndarray
    vectors: np.ndarray
    edges: np.ndarray
    relevance: np.ndarray

    def redundancy(self, numbers: np.ndarray, similarity: np.ndarray) -> np.ndarray:
        """(k, k): the squared share of the shorter phrase's stems in the other, plus how far their cosine nears 1."""
        columns: dict[str, int] = {}
        rows, cells = [], []
        for row, number in enumerate(numbers.tolist()):
            for stem in self.stems[number]:
                rows.append(row)
                cells.append(columns.setdefault(stem, len(columns)))
        stems = np.zeros((len(numbers), len(columns)), dtype=np.float32)
        stems[rows, cells] = 1
        shared = stems @ stems.T
        sizes = shared.diagonal()
        contained = shared / np.minimum(sizes, sizes[:, None])
        return contained * contained + np.maximum(similarity - _SYNONYM_FROM, 0) / (1 - _SYNONYM_FROM)


def make_pool(reading: Reading, document: np.ndarray, static: StaticVectors) -> PhrasePool:
    """`reading` must hold a phrase."""
    words: list[str] = []
    firsts, lasts = [], []
    for phrase in reading.phrases:
        firsts.append(len(words))
        words += reading.tokens.words[slice(*phrase.ranges[0])]
        lasts.append(len(words) - 1)
    word_vectors = static.each(words)
    vectors = unit(np.add.reduceat(word_vectors, firsts))
    edges = unit(word_vectors[np.array([firsts, lasts]).T]).reshape(len(firsts), -1)
    return PhrasePool(
        [phrase.stems for phrase in reading.phrases], reading.features, vectors, edges, vectors @ document
    )
