"""The distinct words of a batch, out of context. A word is looked up once, and then remembered."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, repeat

import numpy as np

from keyset.encoders.static import MOST_PIECES, PieceVectors
from keyset.model.facts import AS_NAME, BOUNDARY, described
from keyset.text.caching import LONGEST_WORD
from keyset.text.languages import Language

_WORDS_REMEMBERED = 100_000  # at about 300 bytes each


@dataclass(frozen=True, slots=True)
class Words:
    """n distinct words, and then a twin, as a name, of each that `has_twin`. `inputs` (n, ...) opens with `vectors`."""

    texts: list[str]
    facts: np.ndarray
    pieces: np.ndarray
    piece_counts: np.ndarray
    vectors: np.ndarray
    inputs: np.ndarray


class Dictionary:
    def __init__(self, language: Language, static: PieceVectors) -> None:
        self.language = language
        self._static = static
        self._rows: dict[str, int] = {}
        self._entries = self._described([BOUNDARY])

    def words(self, texts: list[str]) -> Words:
        entries = self._looked_up(texts)
        if twins := [AS_NAME + word for word in compress(texts, entries["facts"]["has_twin"].tolist())]:
            texts, entries = texts + twins, np.concatenate([entries, self._looked_up(twins)])
        pieces, counts, traits = entries["pieces"], entries["piece_count"], entries["traits"]
        vectors = self._static.vectors(pieces, counts)
        inputs = np.concatenate([vectors, traits * np.float32(0.01)], axis=1)
        return Words(texts, entries["facts"].copy(), pieces, counts, vectors, inputs)

    def _looked_up(self, texts: list[str]) -> np.ndarray:
        if max(map(len, texts)) > LONGEST_WORD:
            texts = [word if len(word) <= LONGEST_WORD else "|" for word in texts]
        if len(self._rows) + len(texts) > len(self._entries):
            # Forgetting all at once costs less than keeping track of which words are in use.
            self._rows, self._entries = {}, np.empty(max(_WORDS_REMEMBERED, len(texts)), self._entries.dtype)
        rows = np.fromiter(map(self._rows.get, texts, repeat(-1)), np.intp, len(texts))
        if unseen := list(compress(texts, (rows < 0).tolist())):
            new, start = list(dict.fromkeys(unseen)), len(self._rows)
            self._entries[start : start + len(new)] = self._described(new)
            self._rows.update(zip(new, range(start, start + len(new)), strict=True))
            rows[rows < 0] = list(map(self._rows.__getitem__, unseen))
        return self._entries.take(rows)

    def _described(self, texts: Sequence[str]) -> np.ndarray:
        facts, traits, spellings = described(texts, self.language)
        pieces, counts = self._static.pieces(spellings)
        layout = [("facts", facts.dtype), ("pieces", "<i4", MOST_PIECES), ("piece_count", "<i4")]
        entries = np.empty(len(texts), np.dtype([*layout, ("traits", "u1", traits.shape[1])], align=True))
        entries["facts"], entries["pieces"], entries["piece_count"], entries["traits"] = facts, pieces, counts, traits
        return entries
