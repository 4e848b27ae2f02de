"""Static vectors of word pieces, distilled from a sentence encoder, so that a word needs no pass through it."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save
from tokenizers import Tokenizer

from keyset.encoders.onnx import unit
from keyset.errors import KeysetError

_PIECES_OF_A_WORD = 12


def save_vectors(embedded: np.ndarray, dimensions: int, path: Path, kept: np.ndarray | None = None) -> None:
    """Centre the pieces' vectors, keep their principal components, and store them as int8.

    `kept` marks the pieces of the vocabulary that `embedded` has a row for, if not all.
    """
    vectors = embedded.astype(np.float64)
    vectors -= vectors.mean(axis=0)
    basis = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :dimensions]
    basis = basis * np.sign(basis.sum(axis=0))  # an eigenvector's sign is arbitrary
    reduced = vectors @ basis
    scale = np.abs(reduced).max(axis=0) / 127
    tensors = {
        "pieces": np.rint(reduced / scale).astype(np.int8),
        "scale": scale.astype(np.float32),
        "basis": basis.astype(np.float16),
    } | ({} if kept is None else {"kept": kept})
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(save({name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}))


class PieceVectors:
    """A word's vector is the unit sum of its pieces'. A piece that was cut from the table counts as zero."""

    def __init__(self, path: Path, tokenizer: Tokenizer) -> None:
        tensors = load_file(path)
        self._table, self._scale = tensors["pieces"], tensors["scale"]
        self._kept = tensors.get("kept", np.ones(len(self._table), dtype=bool))
        if tokenizer.get_vocab_size() != len(self._kept):
            raise KeysetError(f"The model's vocabulary is not the one that {path} was made for.")
        if not np.isfinite(self._scale).all():
            raise KeysetError(f"{path} holds values that are not numbers.")
        self._rows = np.maximum(np.cumsum(self._kept) - 1, 0)
        self._tokenizer = tokenizer
        self._marks_word_starts = tokenizer.token_to_id("▁the") is not None
        self._silence = tokenizer.encode(".", add_special_tokens=False).ids[-1:]

    def pieces(self, word: str) -> list[int]:
        """At least one, for a word in lower case."""
        # Most words are one piece, and looking that up is ten times quicker than encoding it.
        whole = "▁" + word if self._marks_word_starts else word
        if word.isascii() and word.isalpha() and (piece := self._tokenizer.token_to_id(whole)) is not None:
            return [piece]
        return self._tokenizer.encode(word, add_special_tokens=False).ids[:_PIECES_OF_A_WORD] or self._silence

    def vectors(self, words: Sequence[Sequence[int]]) -> np.ndarray:
        """(words, dimensions), from each word's pieces."""
        sizes = np.fromiter(map(len, words), np.intp, len(words))
        pieces = np.fromiter(chain.from_iterable(words), np.intp)
        rows = self._table[self._rows[pieces]] * self._kept[pieces, None]
        starts = np.cumsum(sizes) - sizes
        sums = rows[starts].astype(np.float32)
        for place in range(1, sizes.max()):
            longer = np.flatnonzero(sizes > place)
            sums[longer] += rows[starts[longer] + place]
        return unit(sums * self._scale)
