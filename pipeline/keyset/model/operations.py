"""The network's operations in NumPy, for inference. `training.loop` has the same ones in torch."""

from typing import Any

import numpy as np

_NUMBERS_AT_ONCE = 65_536  # so that a block of rows stays in the processor's cache
# Adding this and taking it away again rounds a float32 to a multiple of 2 ** -8.
_ROUNDER = np.float32(1.5 * 2**15)
_WEIGHT_BITS = 10


def summed(rows: np.ndarray, members: np.ndarray) -> np.ndarray:
    """For each row of `members`, the sum of the `rows` that it lists. Zeros pad `members`, so `rows[0]` must be 0."""
    total = rows.take(members[:, 0], axis=0)
    for column in members.T[1:]:
        longer = np.flatnonzero(column)
        if 3 * len(longer) > len(column):
            total += rows.take(column, axis=0)
        else:
            total[longer] = total.take(longer, axis=0) + rows.take(column[longer], axis=0)
    return total


def _rounded_weights(weights: np.ndarray) -> np.ndarray:
    """Each column in steps of a power of two, so that its length is under 2 ** _WEIGHT_BITS of them."""
    exponents = np.frexp(np.sqrt(np.einsum("io,io->o", weights, weights)))[1]
    steps = np.ldexp(np.float32(1), np.maximum(exponents, -64) - _WEIGHT_BITS)
    return np.rint(weights / steps) * steps


class Operations:
    """`relu`, `added` and `masked` may overwrite their first argument."""

    xp: Any = np

    def product(self, rows: Any, weights: Any, bias: Any = None, *, relu: bool = False) -> Any:
        """In fixed point. BLAS orders a row's sum by the row's place, so in floats it would depend on the batch.

        Rounded as they are here, the sums of a row shorter than 64 fit float32's 24 bits, and are exact in any order.
        """
        weights, result = _rounded_weights(weights), np.empty((len(rows), weights.shape[1]), dtype=np.float32)
        size = max(min(_NUMBERS_AT_ONCE // sum(weights.shape), len(rows)), 1)
        # NumPy is several times slower where it has to broadcast.
        biases = None if bias is None else np.tile(bias, (size, 1))
        zeros = np.zeros((size, weights.shape[1]), dtype=np.float32) if relu else None
        scratch = np.empty((size, rows.shape[1]), dtype=np.float32)
        for start in range(0, len(rows), size):
            out = result[start : start + size]
            block = np.add(rows[start : start + size], _ROUNDER, out=scratch[: len(out)])
            block -= _ROUNDER
            np.matmul(block, weights, out=out)
            if biases is not None:
                out += biases[: len(out)]
            if zeros is not None:
                np.maximum(out, zeros[: len(out)], out=out)
        return result

    def around(self, rows: Any) -> Any:
        """Each row between its neighbours. The first and last are boundaries, whose results are never used."""
        padded = np.concatenate([rows[:1], rows, rows[:1]])
        return np.ndarray((len(rows), 3 * rows.shape[1]), padded.dtype, padded, strides=padded.strides)

    def relu(self, values: Any) -> Any:
        return values.clip(0, np.inf, out=values)

    def added(self, values: Any, others: Any) -> Any:
        return np.add(values, others, out=values)

    def masked(self, rows: Any, is_text: Any) -> Any:
        rows[is_text[:, 0] == 0] = 0
        return rows

    def dots(self, rows: Any, others: Any) -> Any:
        return np.einsum("nd,nd->n", rows, others)

    def take(self, rows: Any, numbers: Any) -> Any:
        return rows.take(numbers, axis=0)

    def bag(self, rows: Any, members: Any) -> Any:
        return summed(rows, members)

    def total(self, values: Any, group: Any) -> Any:
        return np.bincount(group, values).astype(np.float32)

    def most(self, values: Any, group: Any) -> Any:
        """Of values that are not negative."""
        highest = np.zeros(group[-1] + 1, dtype=values.dtype)
        np.maximum.at(highest, group, values)
        return highest

    def dropped(self, values: Any, kind: str) -> Any:
        return values

    def frozen(self, values: Any) -> Any:
        return values
