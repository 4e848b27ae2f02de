"""Static word vectors in the sentence encoder's space, so that a phrase needs no pass through the encoder."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from keyset.errors import KeysetError
from keyset.text.frequency import zipf

_SMOOTHING = 1e-3  # a word weighs a / (a + its probability in English)


class StaticVectors:
    """`basis`, (encoder's dimensions, ours), takes the encoder's vectors into this space."""

    def __init__(self, path: Path, tokenizer: Tokenizer) -> None:
        tensors = load_file(path)
        self._table, self._scale = tensors["pieces"].astype(np.float32), tensors["scale"]
        self.basis = tensors["basis"].astype(np.float32)
        if tokenizer.get_vocab_size() != len(self._table):
            raise KeysetError(f"The model's vocabulary is not the one that {path} was made for.")
        self._tokenizer = tokenizer
        self.pieces = lru_cache(maxsize=100_000)(self._pieces)
        self._vector = lru_cache(maxsize=50_000)(self._word_vector)

    def _pieces(self, word: str) -> list[int]:
        # Most words are one piece, and looking that up is ten times quicker than encoding it.
        if word.isascii() and word.isalpha() and (piece := self._tokenizer.token_to_id(word.lower())) is not None:
            return [piece]
        return self._tokenizer.encode(word, add_special_tokens=False).ids

    def _word_vector(self, word: str) -> np.ndarray:
        weight = _SMOOTHING / (_SMOOTHING + 10 ** (zipf(word) - 9))
        vector = np.zeros(len(self._scale), dtype=np.float32)
        for piece in self.pieces(word):
            vector += self._table[piece]
        vector *= self._scale
        vector *= weight
        return vector

    def each(self, words: Sequence[str]) -> np.ndarray:
        """(words, dimensions)."""
        return np.concatenate(list(map(self._vector, words))).reshape(len(words), -1)
