"""KeyBERT against the pooled embedding of a day's or a week's posts, in place of the post's own."""

from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np
from pydantic import PositiveInt

from keyset.encoders.keybert_backend import keywords, onnx_keybert
from keyset.encoders.onnx import MINILM, OnnxEncoder, unit
from keyset.settings import Settings

Pools = dict[date, np.ndarray]


class PooledSettings(Settings):
    """The model runs on ONNX Runtime. KeyBERT's own default is single words."""

    model: str = MINILM
    max_words: PositiveInt = 1


class PooledKeyBert:
    def __init__(self, settings: PooledSettings, threads: int | None) -> None:
        self._settings = settings
        self._encoder = OnnxEncoder(settings.model, threads=threads)
        self._keybert = onnx_keybert(self._encoder)

    def pools(self, shards: Iterable[Sequence[tuple[date, str]]]) -> Pools:
        """The sum of each day's post vectors."""
        sums: Pools = {}
        for shard in shards:
            for (day, _), vector in zip(shard, self._encoder.embed([text for _, text in shard]), strict=True):
                sums[day] = sums.get(day, 0) + vector.astype(float)
        return sums

    def rank(self, posts: Sequence[tuple[date, str]], pools: Pools, *, daily: bool) -> list[list[str]]:
        week = np.sum(list(pools.values()), axis=0)
        rankings = keywords(
            self._keybert,
            [text for _, text in posts],
            doc_embeddings=unit(np.array([pools[day] if daily else week for day, _ in posts])),
            keyphrase_ngram_range=(1, self._settings.max_words),
            stop_words="english",
        )
        return [[phrase for phrase, _ in ranking] for ranking in rankings]
