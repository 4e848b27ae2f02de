"""One vector for a whole document, with or without the encoder."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from keyset.encoders.onnx import WINDOW, OnnxEncoder, unit
from keyset.model.v1.reading import Reading
from keyset.model.v1.static import StaticVectors

_CONTENT = "NSPJVZEDG"


def static_document(reading: Reading, static: StaticVectors) -> np.ndarray:
    """The unit sum of the content words' vectors, each weighted by the root of its count."""
    counts = Counter([word for word, tag in zip(reading.tokens.words, reading.tags, strict=True) if tag in _CONTENT])
    return unit(np.sqrt(np.array(list(counts.values()), dtype=np.float32)) @ static.each(list(counts)))


def encoded_documents(readings: Sequence[Reading], static: StaticVectors, encoder: OnnxEncoder) -> list[np.ndarray]:
    """A unit vector for each whole document: its windows' vectors, weighted by length over the window's number."""
    windows = [_windows(reading, static) for reading in readings]
    vectors = iter(encoder.embed_pieces([window for each in windows for window in each]))
    return [
        unit(np.sum([next(vectors) * len(window) / number for number, window in enumerate(each, 1)], 0) @ static.basis)
        for each in windows
    ]


def _windows(reading: Reading, static: StaticVectors) -> list[list[int]]:
    """The encoder is most of the cost, so it reads a digest.

    The first window drops articles, pronouns, auxiliaries, adverbs and numbers. Later ones keep only the
    nouns and adjectives.
    """
    pieces: list[int] = []
    for word, tag in zip(reading.tokens.words, reading.tags, strict=True):
        if tag in "NSPJ" or (len(pieces) < WINDOW and (tag in "VZEDGFIA" or word in (".", ",", ":"))):
            pieces += static.pieces(word)
    return [pieces[at : at + WINDOW] for at in range(0, max(len(pieces), 1), WINDOW)]
