"""SIFRank and SIFRank+ (Sun et al., 2020): words in context, weighted by smooth inverse frequency."""

from collections.abc import Iterable
from typing import ClassVar

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat

from keyset.encoders.onnx import unit
from keyset.extractors.base import by_score
from keyset.extractors.pretrained import PretrainedMethod, PretrainedSettings
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.frequency import zipf
from keyset.text.patterns import chunks, group_by_stem
from keyset.text.tagger import lexicon_tags
from keyset.text.tokens import tokenize


class SIFRankSettings(PretrainedSettings):
    smoothing: PositiveFloat = 2.7e-4


class SIFRankPlusSettings(SIFRankSettings):
    position_bias: NonNegativeFloat = 3.4


class SIFRank(PretrainedMethod):
    """A word weighs a / (a + its probability). A phrase scores the mean of (1 + cosine) / 2 over its occurrences."""

    settings_type: ClassVar[type[Settings]] = SIFRankSettings

    def _rank(self, text: str) -> Iterable[Keyphrase]:
        tokens = tokenize(text)
        tags = lexicon_tags(tokens)
        ranges = chunks(tokens, tags)
        if not ranges:
            return []
        probabilities = np.array([10 ** (zipf(word) - 9) for word in tokens.words], dtype=np.float32)
        weights = self.settings.smoothing / (self.settings.smoothing + probabilities)
        words = self._encoder.read(tokens.words).words * weights[:, None]
        document = unit(words[[tag in "NSPJG" for tag in tags]].sum(axis=0))
        similarity = {first: (1 + unit(words[first:stop].sum(axis=0)) @ document) / 2 for first, stop in ranges}
        candidates = group_by_stem(tokens, ranges)
        scores = np.array([np.mean([similarity[first] for first in each.positions]) for each in candidates])
        first_chunks = np.searchsorted([first for first, _ in ranges], [each.positions[0] for each in candidates])
        return by_score(candidates, scores * self._position_weights(first_chunks), text)

    def _position_weights(self, first_chunks: np.ndarray) -> np.ndarray:
        return np.ones(len(first_chunks))


class SIFRankPlus(SIFRank):
    """Times softmax(1 / (p + bias)), where a phrase first occurs as the p-th chunk."""

    settings_type = SIFRankPlusSettings

    def _position_weights(self, first_chunks: np.ndarray) -> np.ndarray:
        weights = np.exp(1 / (first_chunks + 1 + self.settings.position_bias))
        return weights / weights.sum()
