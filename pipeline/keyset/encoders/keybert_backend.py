"""The KeyBERT library on ONNX Runtime, which is faster than its default backend on a CPU."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keyset.encoders.onnx import OnnxEncoder
from keyset.errors import require

_PHRASES_REMEMBERED = 60_000
_EVERY_CANDIDATE = 10**9


def onnx_keybert(encoder: OnnxEncoder) -> Any:
    """Vectors are kept between calls, since later texts ask for many of the same phrases."""
    library = require("keybert", extra="baselines")
    vectors: dict[str, np.ndarray] = {}

    def embed(phrases: Sequence[str], verbose: bool = False) -> np.ndarray:
        if len(vectors) > _PHRASES_REMEMBERED:
            for unwanted in vectors.keys() - set(phrases):
                del vectors[unwanted]
        new = [str(phrase) for phrase in phrases if phrase not in vectors]
        vectors.update(zip(new, encoder.embed(new), strict=True))
        return np.array([vectors[phrase] for phrase in phrases])

    backend = library.backend.BaseEmbedder()
    backend.embed = embed
    return library.KeyBERT(backend)


def keywords(
    keybert: Any, texts: Sequence[str], top: int = _EVERY_CANDIDATE, **options: Any
) -> list[list[tuple[str, float]]]:
    """All texts go in one call, so that the library embeds each distinct phrase once."""
    found = keybert.extract_keywords(list(texts), top_n=top, **options)
    # The library unwraps the result of a single text, and gives [] when no text has a candidate.
    if not found:
        return [[] for _ in texts]
    return [found] if len(texts) == 1 else found
