"""Strategy B2: the n-grams that KeyBERT ranks highest."""

from collections.abc import Sequence
from typing import Literal

from pydantic import PositiveInt

from keyset.encoders.keybert_backend import keywords, onnx_keybert
from keyset.encoders.onnx import MINILM, OnnxEncoder
from keyset.settings import Settings


class KeyBertProposerSettings(Settings):
    model: str = MINILM
    max_words: PositiveInt = 2
    per_document: PositiveInt = 100
    per_sentence: PositiveInt = 5


class KeyBertProposer:
    """The KeyBERT library itself, with its default encoder run by ONNX Runtime, which is faster on a CPU."""

    def __init__(self, settings: KeyBertProposerSettings) -> None:
        self.settings = settings
        self._keybert = onnx_keybert(OnnxEncoder(settings.model))

    def propose(self, texts: Sequence[str], level: Literal["document", "sentence"]) -> list[list[str]]:
        """Best first."""
        top = self.settings.per_document if level == "document" else self.settings.per_sentence
        lengths = (1, self.settings.max_words)
        found = keywords(self._keybert, texts, top, keyphrase_ngram_range=lengths, stop_words="english")
        return [[str(phrase) for phrase, _ in ranking] for ranking in found]
