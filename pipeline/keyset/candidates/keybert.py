"""Strategy B2: the n-grams that KeyBERT ranks highest."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import PositiveInt

from keyset.encoders.onnx import MINILM, OnnxEncoder
from keyset.errors import require
from keyset.settings import Settings


class KeyBertProposerSettings(Settings):
    model: str = MINILM
    max_words: PositiveInt = 2
    per_document: PositiveInt = 100
    per_sentence: PositiveInt = 5


class KeyBertProposer:
    """The KeyBERT library itself, with its default encoder run by ONNX Runtime, which is faster on a CPU."""

    def __init__(self, settings: KeyBertProposerSettings) -> None:
        library = require("keybert", extra="pipeline")
        from keybert.backend import BaseEmbedder

        encoder = OnnxEncoder(settings.model)

        class Backend(BaseEmbedder):
            def embed(self, documents: Sequence[str], verbose: bool = False) -> np.ndarray:
                return encoder.embed([str(text) for text in documents])

        self.settings = settings
        self._keybert = library.KeyBERT(Backend())

    def propose(self, texts: Sequence[str], level: Literal["document", "sentence"]) -> list[list[str]]:
        """Best first. All texts go in one call, so that the library embeds each distinct phrase once."""
        found = self._keybert.extract_keywords(
            list(texts),
            keyphrase_ngram_range=(1, self.settings.max_words),
            stop_words="english",
            top_n=self.settings.per_document if level == "document" else self.settings.per_sentence,
        )
        # The library unwraps the result of a single text, and gives [] when no text has a candidate.
        if not found:
            return [[] for _ in texts]
        return [[str(phrase) for phrase, _ in keywords] for keywords in ([found] if len(texts) == 1 else found)]
