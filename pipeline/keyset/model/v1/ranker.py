"""From texts to keyphrases."""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path

import numpy as np

from keyset.encoders.onnx import OnnxEncoder, load_tokenizer
from keyset.errors import KeysetError
from keyset.model.v1.document import encoded_documents, static_document
from keyset.model.v1.pool import make_pool
from keyset.model.v1.reading import Reading, read
from keyset.model.v1.search import select
from keyset.model.v1.set_function import point_terms
from keyset.model.v1.weights import load_weights
from keyset.records import Keyphrase
from keyset.text.tagger import Tagger

_TEXTS_PER_BATCH = 256


class Ranker:
    """With an `encoder` it is `keyset`, and with only a `model`'s tokenizer `fast`."""

    def __init__(
        self,
        folder: Path,
        model: str,
        encoder: OnnxEncoder | None,
        *,
        tagger: Tagger,
        block: Container[str],
        name_bonus: float | None,
    ) -> None:
        tokenizer = encoder.tokenizer if encoder else load_tokenizer(model)
        self._weights = load_weights(folder, "keyset" if encoder else "fast", tokenizer)
        if encoder and encoder.dimensions != len(self._weights.static.basis):
            raise KeysetError(f"{model} is not the encoder that these weights were made for.")
        self._point_weights = self._weights.scalars.point_weights()
        self._encoder, self._tagger, self._block, self._name_bonus = encoder, tagger, block, name_bonus

    def _document_vectors(self, readings: Sequence[Reading]) -> list[np.ndarray]:
        if self._encoder:
            return encoded_documents(readings, self._weights.static, self._encoder)
        return [static_document(reading, self._weights.static) for reading in readings]

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        rankings: list[Iterable[Keyphrase]] = []
        for start in range(0, len(texts), _TEXTS_PER_BATCH):
            readings = [self._read(text) for text in texts[start : start + _TEXTS_PER_BATCH]]
            vectors = iter(self._document_vectors([reading for reading in readings if reading.phrases]))
            rankings += [self._choose(each, next(vectors), top) if each.phrases else [] for each in readings]
        return rankings

    def _read(self, text: str) -> Reading:
        """Blocked phrases go before the search, where they would crowd out their neighbours."""
        reading = read(text, self._tagger, names=self._name_bonus is not None)
        if not self._block:
            return reading
        kept = [at for at in range(len(reading.phrases)) if reading.keyphrase(at, 0).text not in self._block]
        return replace(reading, phrases=[reading.phrases[at] for at in kept], features=reading.features[kept])

    def _choose(self, reading: Reading, document: np.ndarray, top: int) -> list[Keyphrase]:
        """A score is exp(gain - first gain): 1 for the first phrase, and never rising after it."""
        pool = make_pool(reading, document, self._weights.static)
        worth = point_terms(pool, self._weights.network) @ self._point_weights
        if self._name_bonus is not None:
            worth += self._name_bonus * np.array([phrase.name for phrase in reading.phrases], dtype=np.float32)
        picks = list(islice(select(pool, worth, self._weights.scalars, top), top))
        gains = accumulate((gain for _, gain in picks), min)
        return [
            reading.keyphrase(number, round(math.exp(gain - picks[0][1]), 4))
            for (number, _), gain in zip(picks, gains, strict=True)
        ]
