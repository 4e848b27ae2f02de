"""Static vectors of word pieces, distilled from a sentence encoder, so that a word needs no pass through it."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save
from tokenizers import Tokenizer

from keyset.errors import KeysetError

MOST_PIECES = 12  # of a word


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
        table, self._scale = tensors["pieces"], tensors["scale"]
        kept = tensors.get("kept", np.ones(len(table), dtype=bool))
        if tokenizer.get_vocab_size() != len(kept):
            raise KeysetError(f"The model's vocabulary is not the one that {path} was made for.")
        if not np.isfinite(self._scale).all():
            raise KeysetError(f"{path} holds values that are not numbers.")
        self._table, self._rows = np.concatenate([np.zeros_like(table[:1]), table]), np.cumsum(kept) * kept
        self._tokenizer, self._tokenize = tokenizer, tokenizer.model.tokenize
        self._word_start = "" if tokenizer.token_to_id("▁the") is None else "▁"
        self._silence = tokenizer.encode(".", add_special_tokens=False).ids[-1:]

    def pieces(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """For words in lower case: their pieces, (words, MOST_PIECES) padded with 0, and how many, at least one."""
        # Most words are one piece, and looking that up is many times quicker than encoding it.
        wholes = [self._word_start + word if word.isascii() and word.isalpha() else "" for word in words]
        whole_pieces = list(map(self._tokenizer.token_to_id, wholes))
        parted = [at for at, piece in enumerate(whole_pieces) if piece is None]
        split = [self._split(words[at], wholes[at])[:MOST_PIECES] or self._silence for at in parted]
        pieces, counts = np.zeros((len(words), MOST_PIECES), dtype=np.int32), np.ones(len(words), dtype=np.int32)
        counts[parted] = list(map(len, split))
        firsts = [0 if piece is None else piece for piece in whole_pieces]
        is_held = np.zeros(pieces.shape, dtype=bool)
        is_held[parted] = np.arange(MOST_PIECES) < counts[parted, None]
        pieces[:, 0], pieces[is_held] = firsts, list(chain.from_iterable(split))
        return pieces, counts

    def _split(self, word: str, whole: str) -> list[int]:
        if whole:  # plain letters, which the tokenizer's earlier steps would leave as they are
            return [piece.id for piece in self._tokenize(whole)]
        return self._tokenizer.encode(word, add_special_tokens=False).ids

    def vectors(self, pieces: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """(words, dimensions)."""
        sums = self._table.take(self._rows[pieces[:, 0]], axis=0).astype(np.int16)
        for place in range(1, counts.max()):
            longer = np.flatnonzero(counts > place)
            sums[longer] += self._table.take(self._rows[pieces[longer, place]], axis=0)
        vectors = sums * self._scale
        vectors /= np.maximum(np.sqrt(np.einsum("wd,wd->w", vectors, vectors)), 1e-9)[:, None]
        return vectors
