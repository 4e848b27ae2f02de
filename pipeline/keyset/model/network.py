"""The network that gives each phrase its worth. It is written once, over operations that NumPy and torch both offer.

h            = three residual convolutions of width 3 over each token's inputs
chunks       = softmax(h W): a token is outside a noun phrase, begins one, or goes on with one
occurrence   = a hidden layer over its first token, last token, mean, size, and how well `chunks` fits it
phraseness   = log of the mean of exp(occurrence) over a phrase's occurrences
worth        = phraseness + features · (weights + a shift by the document's vector) + a hidden layer over both
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from keyset.model.features import Inputs
from keyset.model.operations import Operations

CONVOLUTIONS = 3
OUTSIDE, BEGINS, GOES_ON = range(3)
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
    features: Any
    hidden: Any
    chunks: Any


def forward(weights: Mapping[str, Any], inputs: Inputs, ops: Operations, style: Any = None) -> Outputs:
    """`style`, (documents, features), shifts the linear weights for corpora whose labellers had another taste."""
    xp = ops.xp

    def layer(name: str, rows: Any, *, relu: bool = False) -> Any:
        return ops.product(rows, weights[name], weights.get(f"{name}_bias"), relu=relu)

    h = ops.take(layer("words", ops.dropped(inputs.words, "words")), inputs.word)
    h = ops.added(h, layer("context", inputs.context))
    if "states" in weights:
        h = ops.added(h, layer("states", ops.dropped(inputs.states, "states")))
    h = ops.masked(ops.relu(h), inputs.is_text)
    for number in range(CONVOLUTIONS):
        around = ops.around(ops.dropped(h, "hidden"))
        h = ops.masked(ops.added(layer(f"convolution{number}", around, relu=True), h), inputs.is_text)
    h = ops.dropped(h, "hidden")

    chunks = layer("chunks", h)
    whole, intact = _fit(ops.frozen(chunks), inputs, ops)
    span = ops.bag(layer("mean", h), inputs.members) / inputs.size
    span = ops.added(span, ops.take(layer("first", h), inputs.members[:, 0]))
    span = ops.added(span, ops.take(layer("last", h), inputs.last))
    span = ops.added(span, ops.take(weights["size"], inputs.size_class))
    fits = xp.stack([xp.log(whole + _FLOOR), xp.log(intact + _FLOOR), whole], axis=1) / 3
    span = ops.relu(ops.added(span, layer("fits", fits)))
    odds = xp.exp(xp.clip(layer("occurrence", span)[:, 0], -30, 30))
    phraseness = xp.log(ops.total(odds, inputs.phrase) / inputs.count)

    as_whole = ops.total(whole, inputs.phrase)
    whole, intact = ops.most(whole, inputs.phrase), ops.most(intact, inputs.phrase)
    chunked = [xp.log(1 + as_whole), as_whole / inputs.count, xp.log(whole + _FLOOR) / 3, xp.log(intact + _FLOOR) / 3]
    parts = [inputs.features, xp.stack(chunked, axis=1), *([inputs.closeness] if "states" in weights else [])]
    features = xp.concatenate([*parts, phraseness[:, None] / 3], axis=1)
    linear = weights["linear"] + layer("shift", inputs.topics) * 0.1
    linear = ops.take(linear if style is None else linear + style, inputs.document)
    hidden = ops.relu(ops.added(layer("hidden", features), ops.take(layer("genre", inputs.topics), inputs.document)))
    worth = phraseness + ops.dots(features[:, :-1], linear) + layer("output", hidden)[:, 0]
    length = inputs.features[:, -1]
    noun_phrases = xp.log(1 + ops.total(whole, inputs.document))[inputs.document] - 3
    sizes = xp.stack([length, length * length / 3, noun_phrases], axis=1)
    expected = 2 + layer("expected", sizes)[:, 0] + layer("expected_topics", inputs.topics)[:, 0][inputs.document]
    return Outputs(worth, whole, intact, expected, features, hidden, chunks)


def _fit(chunks: Any, inputs: Inputs, ops: Operations) -> tuple[Any, Any]:
    """For each occurrence, the probabilities `whole` and `intact`. A link may join two noun phrases into one."""
    xp = ops.xp
    odds = xp.exp(xp.clip(chunks, -30, 30))
    total = odds[:, OUTSIDE] + odds[:, BEGINS] + odds[:, GOES_ON]
    begins, goes_on = odds[:, BEGINS] / total, odds[:, GOES_ON] / total
    begins, goes_on = begins + goes_on * inputs.parted, goes_on * (1 - inputs.parted)
    inside = inputs.joins[:, 0] + inputs.joins[:, 1] * (begins + goes_on) + inputs.joins[:, 2] * goes_on
    first = inputs.members[:, 0]
    logs = xp.log(inside + 1e-6) * inputs.is_text[:, 0]
    held = xp.exp(ops.bag(logs, inputs.members) - logs[first])
    closes = 1 - goes_on[inputs.last + 1]
    return begins[first] * held * closes, (begins + goes_on)[first] * held
