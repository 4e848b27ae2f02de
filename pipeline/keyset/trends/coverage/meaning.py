"""A second look, by meaning, at the posts that have only part of a query."""

import threading
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from keyset.encoders.onnx import OnnxEncoder
from keyset.errors import KeysetError
from keyset.trends.coverage.queries import Term
from keyset.trends.tables import StoredPost

_CLOSE_ENOUGH = 0.65
_LOADED = threading.local()


class Near(NamedTuple):
    """A post that has `share` of a query's words, in `passage`. For a fixture, they are those of one `side`."""

    share: float
    passage: str
    post: StoredPost
    side: frozenset[Term]


def closest(query: str, near: Sequence[Near]) -> StoredPost | None:
    """The post with the highest cosine plus half its share, if that is high enough."""
    if not near or not (encoder := _encoder()):
        return None
    vectors = encoder.embed([query, *(each.passage for each in near)])
    scores = vectors[1:] @ vectors[0] + [each.share / 2 for each in near]
    return near[int(scores.argmax())].post if scores.max() >= _CLOSE_ENOUGH else None


def lacked_model() -> bool:
    return getattr(_LOADED, "encoder", True) is None


def _encoder() -> OnnxEncoder | None:
    """A method such as `rake` works with no network, and so must its report."""
    if not hasattr(_LOADED, "encoder"):
        try:
            _LOADED.encoder = OnnxEncoder(threads=1)
        except KeysetError as error:
            _LOADED.encoder = None
            warnings.warn(f"Coverage is judged by words alone, so it lists more false gaps. {error}", stacklevel=1)
    return _LOADED.encoder
