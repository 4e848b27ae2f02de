"""`fast`: keyset's set function with static vectors alone. No transformer runs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path
from typing import Literal

import numpy as np
from tokenizers import Tokenizer

from keyset.encoders.onnx import MINILM, load_tokenizer
from keyset.extractors.base import Method, Runtime
from keyset.model.v1.document import static_document
from keyset.model.v1.pool import make_pool
from keyset.model.v1.reading import Reading, read
from keyset.model.v1.search import select
from keyset.model.v1.set_function import point_terms
from keyset.model.v1.weights import SHIPPED, load_weights
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.spacy_tagger import spacy_tagger
from keyset.text.tagger import lexicon_tags

_TEXTS_PER_BATCH = 256


class SetSettings(Settings):
    """`names` offers the proper names inside longer phrases too, and adds `name_bonus` to every name's worth."""

    model: str = MINILM
    weights: str | None = None
    tagger: Literal["lexicon", "spacy"] = "lexicon"
    spacy_model: str = "en_core_web_sm"
    names: bool = False
    name_bonus: float = 1.0


class Fast(Method):
    settings_type = SetSettings
    scalars_name = "fast"

    def __init__(self, settings: SetSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        folder = SHIPPED if settings.weights is None else Path(settings.weights)
        self._weights = load_weights(folder, self.scalars_name, self._load_model())
        self._point_weights = self._weights.scalars.point_weights()
        self._tagger = spacy_tagger(settings.spacy_model) if settings.tagger == "spacy" else lexicon_tags

    def _load_model(self) -> Tokenizer:
        return load_tokenizer(self.settings.model)

    def _document_vectors(self, readings: Sequence[Reading]) -> list[np.ndarray]:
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
        reading = read(text, self._tagger, names=self.settings.names)
        if not self.runtime.block:
            return reading
        kept = [at for at in range(len(reading.phrases)) if reading.keyphrase(at, 0).text not in self.runtime.block]
        return replace(reading, phrases=[reading.phrases[at] for at in kept], features=reading.features[kept])

    def _choose(self, reading: Reading, document: np.ndarray, top: int) -> list[Keyphrase]:
        """A score is exp(gain - first gain): 1 for the first phrase, and never rising after it."""
        pool = make_pool(reading, document, self._weights.static)
        worth = point_terms(pool, self._weights.network) @ self._point_weights
        if self.settings.names:
            worth += self.settings.name_bonus * np.array([phrase.name for phrase in reading.phrases], dtype=np.float32)
        picks = list(islice(select(pool, worth, self._weights.scalars, top), top))
        gains = accumulate((gain for _, gain in picks), min)
        return [
            reading.keyphrase(number, round(math.exp(gain - picks[0][1]), 4))
            for (number, _), gain in zip(picks, gains, strict=True)
        ]
