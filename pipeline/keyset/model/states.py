"""Each token in its context, as the frozen encoder's lower layers see it."""

from itertools import pairwise

import numpy as np

from keyset.encoders.onnx import OnnxEncoder
from keyset.model.tokens import TokenBatch

_WINDOW = 126  # word pieces. Attention over longer windows costs more, and the lower layers look nearby
_PROBE = "The encoder of these weights reads 3 short words."
_SECTION = 20_000  # tokens of one document whose pieces' states are in memory at once


def word_states(tokens: TokenBatch, encoder: OnnxEncoder) -> np.ndarray:
    """(tokens, dimensions), in half precision: each token's mean over its pieces. Documents are read whole."""
    states = np.zeros((len(tokens.word), encoder.dimensions), dtype=np.float16)
    waiting: list[range] = []
    for before, stop in pairwise(tokens.boundaries.tolist()):
        for start in range(before + 1, stop, _SECTION):
            waiting.append(range(start, min(start + _SECTION, stop)))
            if waiting[-1].stop - waiting[0].start >= _SECTION:
                _fill(states, waiting, tokens, encoder)
                waiting = []
    if waiting:
        _fill(states, waiting, tokens, encoder)
    return states


def _fill(states: np.ndarray, sections: list[range], tokens: TokenBatch, encoder: OnnxEncoder) -> None:
    windows: list[list[int]] = []
    sizes: list[int] = []
    for section in sections:
        words = [tokens.words.pieces[word] for word in tokens.word[section.start : section.stop].tolist()]
        pieces = [piece for word in words for piece in word]
        length = -(-len(pieces) // -(-len(pieces) // _WINDOW))  # equal windows, so that none is a stub
        windows += [pieces[at : at + length] for at in range(0, len(pieces), length)]
        sizes += map(len, words)
    rows, counts = np.concatenate(encoder.states(windows)), np.array(sizes)
    starts = np.cumsum(counts) - counts
    sums = rows[starts]
    for place in range(1, counts.max()):
        longer = np.flatnonzero(counts > place)
        sums[longer] += rows[starts[longer] + place]
    states[np.concatenate(sections)] = sums / counts[:, None].astype(np.float32)


def closeness(states: np.ndarray, weights: np.ndarray, tokens: TokenBatch) -> np.ndarray:
    """(tokens): the cosine of each token's state with the weighted sum of its document's."""
    cosines = np.zeros(len(states), dtype=np.float32)
    for before, stop in pairwise(tokens.boundaries.tolist()):
        parts = [slice(at, min(at + _SECTION, stop)) for at in range(before + 1, stop, _SECTION)]
        total = sum(np.einsum("t,td->d", weights[part], states[part].astype(np.float32)) for part in parts)
        for part in parts:
            rows = states[part].astype(np.float32)
            lengths = np.sqrt(np.einsum("td,td->t", rows, rows) * np.einsum("d,d->", total, total))
            cosines[part] = np.einsum("td,d->t", rows, total) / np.maximum(lengths, 1e-9)
    return cosines


def probe(encoder: OnnxEncoder) -> np.ndarray:
    """An encoder's answer to one sentence, by which it is known under any name or in any folder."""
    return encoder.states(encoder.pieces([_PROBE]))[0].mean(axis=0)
