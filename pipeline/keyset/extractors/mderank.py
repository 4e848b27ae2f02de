"""MDERank (Zhang et al., 2022): how far a document's embedding moves when a phrase is masked."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from pydantic import Field

from keyset.encoders.onnx import unit
from keyset.errors import KeysetError
from keyset.extractors.base import Runtime, by_score
from keyset.extractors.pretrained import PretrainedMethod, PretrainedSettings
from keyset.records import Keyphrase
from keyset.text.patterns import pattern_candidates


class MDERankSettings(PretrainedSettings):
    window: int = Field(default=510, ge=1, le=510)
    pooling: Literal["max", "mean"] = "max"


def masked(document: list[int], phrase: list[int], mask: int) -> list[int]:
    """Every occurrence of `phrase`, even inside a longer one, becomes as many masks as it has word pieces."""
    result = list(document)
    for start in range(len(document) - len(phrase) + 1):
        if document[start : start + len(phrase)] == phrase:
            result[start : start + len(phrase)] = [mask] * len(phrase)
    return result


class MDERank(PretrainedMethod):
    """The score is 1 - cosine. It costs one pass over the first window for each candidate in that window."""

    settings_type = MDERankSettings

    def __init__(self, settings: MDERankSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        mask = self._encoder.tokenizer.token_to_id("[MASK]")
        if mask is None:
            raise KeysetError(f"mderank needs a model with a [MASK] token, and {settings.model} has none.")
        self._mask = mask

    def _rank(self, text: str) -> Iterable[Keyphrase]:
        import torch

        document = self._encoder.pieces([text])[0][: self.settings.window]
        candidates = pattern_candidates(text)
        phrases = self._encoder.pieces([each.text for each in candidates])
        variants = {
            candidate: variant
            for candidate, phrase in zip(candidates, phrases, strict=True)
            if (variant := masked(document, phrase, self._mask)) != document
        }
        pool = torch.amax if self.settings.pooling == "max" else torch.mean
        with torch.no_grad():
            states = self._encoder([document, *variants.values()])
        vectors = unit(np.array([pool(state, dim=0).cpu().numpy() for state in states]))
        return by_score(list(variants), 1 - vectors[1:] @ vectors[0], text)
