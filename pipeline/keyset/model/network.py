"""The network that gives each phrase its worth. It is written once, over operations that NumPy and torch both offer.

h            = three residual convolutions of width 3 over each token's inputs
chunks       = softmax(h W): a token is outside a noun phrase, begins one, or goes on with one
occurrence   = a hidden layer over its first token, last token, mean, size, and how well `chunks` fits it
phraseness   = log of the mean of exp(occurrence) over a phrase's occurrences
worth        = phraseness + features · (weights + a shift by the document's vector) + a hidden layer over both
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from keyset.model.features import Inputs, summed

CONVOLUTIONS = 3
OUTSIDE, BEGINS, GOES_ON = range(3)
_ROWS_AT_ONCE = 192
_FLOOR = 1e-3


class Outputs(NamedTuple):
    """For each phrase, but `chunks` (tokens, 3), which holds logits.

    `whole` is the probability that its likeliest occurrence is a whole noun phrase, and `intact` that it lies in one.
    `expected` is the log of the number of keyphrases that a labeller would give its document.
    """

    worth: Any
    whole: Any
    intact: Any
    expected: Any
    hidden: Any
    chunks: Any


class Operations:
    """In NumPy, for inference."""

    xp: Any = np

    def product(self, rows: Any, weights: Any) -> Any:
        """In blocks of one shape. BLAS picks its kernel by the shape, and a row's sum would depend on its batch."""
        if weights.shape[1] < 8:
            return np.einsum("ni,oi->no", np.ascontiguousarray(rows), weights.T.copy())
        result = np.empty((len(rows) + _ROWS_AT_ONCE, weights.shape[1]), dtype=np.float32)
        block = np.zeros((_ROWS_AT_ONCE, rows.shape[1]), dtype=np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            block[: len(rows) - start] = rows[start : start + _ROWS_AT_ONCE]
            np.matmul(block, weights, out=result[start : start + _ROWS_AT_ONCE])
        return result[: len(rows)]

    def around(self, rows: Any) -> Any:
        """Each row between its neighbours. The first and last are boundaries, whose results are never used."""
        padded = np.concatenate([rows[:1], rows, rows[:1]])
        return np.lib.stride_tricks.sliding_window_view(padded.ravel(), 3 * rows.shape[1])[:: rows.shape[1]]

    def relu(self, values: Any) -> Any:
        return np.maximum(values, 0, out=values)

    def take(self, rows: Any, numbers: Any) -> Any:
        return rows[numbers]

    def bag(self, rows: Any, members: Any) -> Any:
        return summed(rows, members)

    def total(self, values: Any, group: Any) -> Any:
        return np.bincount(group, values).astype(np.float32)

    def most(self, values: Any, group: Any) -> Any:
        """`group` is sorted."""
        return np.maximum.reduceat(values, np.flatnonzero(np.diff(group, prepend=-1)))

    def dropped(self, values: Any, kind: str) -> Any:
        return values

    def frozen(self, values: Any) -> Any:
        return values


def forward(weights: Mapping[str, Any], inputs: Inputs, ops: Operations, style: Any = None) -> Outputs:
    """`style`, (documents, features), shifts the linear weights for corpora whose labellers had another taste."""
    xp = ops.xp

    def layer(name: str, rows: Any) -> Any:
        return ops.product(rows, weights[name]) + weights[f"{name}_bias"]

    h = ops.take(layer("words", ops.dropped(inputs.words, "words")), inputs.word)
    h = h + ops.product(inputs.context, weights["context"])
    if "states" in weights:
        h = h + ops.product(ops.dropped(inputs.states, "states"), weights["states"])
    h = ops.relu(h) * inputs.is_text
    for number in range(CONVOLUTIONS):
        around = ops.around(ops.dropped(h, "hidden"))
        h = (h + ops.relu(layer(f"convolution{number}", around))) * inputs.is_text
    h = ops.dropped(h, "hidden")

    chunks = layer("chunks", h)
    whole, intact = _fit(ops.frozen(chunks), inputs, ops)
    first = inputs.members[:, 0]
    fits = xp.stack([xp.log(whole + _FLOOR), xp.log(intact + _FLOOR), whole], axis=1) / 3
    span = ops.relu(
        ops.take(ops.product(h, weights["first"]), first)
        + ops.take(ops.product(h, weights["last"]), inputs.last)
        + ops.bag(ops.product(h, weights["mean"]), inputs.members) / inputs.size
        + ops.take(weights["size"], inputs.size_class)
        + ops.product(fits, weights["fits"])
    )
    odds = xp.exp(xp.clip(ops.product(span, weights["occurrence"])[:, 0], -30, 30))
    phraseness = xp.log(ops.total(odds, inputs.phrase) / inputs.count)

    as_whole = ops.total(whole, inputs.phrase)
    whole, intact = ops.most(whole, inputs.phrase), ops.most(intact, inputs.phrase)
    chunked = [xp.log(1 + as_whole), as_whole / inputs.count, xp.log(whole + _FLOOR) / 3, xp.log(intact + _FLOOR) / 3]
    parts = [inputs.features, xp.stack(chunked, axis=1), *([inputs.closeness] if "states" in weights else [])]
    features = xp.concatenate(parts, axis=1)
    shift = ops.product(inputs.topics, weights["shift"]) * 0.1
    shift = shift if style is None else shift + style
    genre = ops.take(ops.product(inputs.topics, weights["genre"]), inputs.document)
    hidden = ops.relu(layer("hidden", xp.concatenate([features, phraseness[:, None] / 3], axis=1)) + genre)
    linear = (features * (weights["linear"] + ops.take(shift, inputs.document))).sum(axis=1)
    worth = phraseness + linear + ops.product(hidden, weights["output"])[:, 0]
    length = inputs.features[:, -1]
    noun_phrases = xp.log(1 + ops.total(whole, inputs.document))[inputs.document] - 3
    sizes = xp.stack([length, length * length / 3, noun_phrases], axis=1)
    by_topic = ops.product(inputs.topics, weights["expected_topics"])[inputs.document, 0]
    expected = 2 + layer("expected", sizes)[:, 0] + by_topic
    return Outputs(
        worth,
        whole,
        intact,
        expected,
        xp.concatenate([features, phraseness[:, None] / 3, hidden], axis=1),
        chunks,
    )


def _fit(chunks: Any, inputs: Inputs, ops: Operations) -> tuple[Any, Any]:
    """For each occurrence, the probabilities `whole` and `intact`. A link may join two noun phrases into one."""
    xp = ops.xp
    odds = xp.exp(xp.clip(chunks, -30, 30))
    total = odds[:, OUTSIDE] + odds[:, BEGINS] + odds[:, GOES_ON]
    begins, goes_on = odds[:, BEGINS] / total, odds[:, GOES_ON] / total
    begins, goes_on = begins + goes_on * inputs.parted, goes_on * (1 - inputs.parted)
    inside = inputs.joins[:, 0] + inputs.joins[:, 1] * (begins + goes_on) + inputs.joins[:, 2] * goes_on
    first = inputs.members[:, 0]
    logs = xp.log(inside + 1e-6)
    held = xp.exp(ops.bag(logs[:, None], inputs.members)[:, 0] - logs[first])
    closes = 1 - goes_on[inputs.last + 1]
    return begins[first] * held * closes, (begins + goes_on)[first] * held
