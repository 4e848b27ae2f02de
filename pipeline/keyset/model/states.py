"""Each token in its context, as the frozen encoder's lower layers see it."""

from itertools import pairwise
from math import ceil

import numpy as np

from keyset.encoders.onnx import OnnxEncoder, unit
from keyset.model.tokens import TokenBatch

_WINDOW = 126  # word pieces. Attention over longer windows costs more, and the lower layers look nearby
_SECTION = 20_000  # tokens whose pieces' states are in memory at once
_PROBE = "The encoder of these weights reads 3 short words."


def word_states(tokens: TokenBatch, encoder: OnnxEncoder) -> np.ndarray:
    """(tokens, dimensions): each token's mean over its pieces. Documents are read whole."""
    states = np.zeros((len(tokens.word), encoder.dimensions), dtype=np.float32)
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
    places = np.concatenate([np.arange(each.start, each.stop) for each in sections])
    pieces, counts = _pieces(tokens, places)
    ends = np.cumsum(counts)
    section_ends = ends[np.cumsum([len(each) for each in sections]) - 1].tolist()
    windows = [window for start, end in pairwise([0, *section_ends]) for window in _windows(pieces[start:end])]
    rows = np.concatenate(encoder.states(windows))
    states[places] = rows[ends - 1]
    # Most words are one piece, and reduceat is slow over each of many short runs.
    is_split = counts > 1
    sizes = counts[is_split]
    sums = np.add.reduceat(rows[np.repeat(is_split, counts)], np.cumsum(sizes) - sizes)
    states[places[is_split]] = sums / sizes[:, None].astype(np.float32)


def _pieces(tokens: TokenBatch, places: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The pieces of some tokens, end to end, and how many each token has."""
    pieces, counts = tokens.words.pieces[tokens.word[places]], tokens.words.piece_counts[tokens.word[places]]
    return pieces[np.arange(pieces.shape[1]) < counts[:, None]].tolist(), counts


def _windows(pieces: list[int]) -> list[list[int]]:
    """Of equal length, so that none is a stub."""
    length = ceil(len(pieces) / ceil(len(pieces) / _WINDOW))
    return [pieces[at : at + length] for at in range(0, len(pieces), length)]


def closeness(states: np.ndarray, weights: np.ndarray, tokens: TokenBatch) -> np.ndarray:
    """(tokens): the cosine of each token's state with the weighted sum of its document's."""
    dots = np.zeros(len(states), dtype=np.float32)
    for before, stop in pairwise(tokens.boundaries.tolist()):
        own = slice(before + 1, stop)
        dots[own] = np.einsum("td,d->t", states[own], unit(np.einsum("t,td->d", weights[own], states[own])))
    return dots / np.maximum(np.sqrt(np.einsum("td,td->t", states, states)), 1e-9)


def probe(encoder: OnnxEncoder) -> np.ndarray:
    """An encoder's answer to one sentence, by which it is known under any name or in any folder."""
    # Rounding to 8 bits would move the answer as far as a small change to the encoder does.
    exact = OnnxEncoder(encoder.model, threads=1, layers=encoder.layers, full_precision=True)
    return exact.states(exact.pieces([_PROBE]))[0].mean(axis=0)
