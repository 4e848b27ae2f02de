"""KeyBERT, over its own n-grams or over keyset's noun phrases."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import PositiveInt

from keyset.encoders.hub import REVISIONS
from keyset.encoders.keybert_backend import keywords, onnx_keybert
from keyset.encoders.onnx import OnnxEncoder
from keyset.errors import KeysetError, require
from keyset.extractors.base import Method, Runtime, as_keyphrase
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.patterns import pattern_candidates
from keyset.text.spans import located


class EncoderSettings(Settings):
    """`torch` is the library's own backend. `onnx` is quicker on a CPU, for a mean-pooled encoder with an export."""

    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    backend: Literal["torch", "onnx"] = "torch"


class KeyBertSettings(EncoderSettings):
    max_words: PositiveInt = 3


def is_cached_whole(model: str) -> bool:
    """Other methods fetch only the weights and the vocabulary, from which the library would build another model."""
    from huggingface_hub import try_to_load_from_cache

    names = ("modules.json", "tokenizer_config.json")
    return all(try_to_load_from_cache(model, name, revision=REVISIONS.get(model)) is not None for name in names)


def load_keybert(model: str, runtime: Runtime) -> Any:
    library = require("keybert", extra="baselines")
    import torch
    from sentence_transformers import SentenceTransformer

    if runtime.device == "cuda" and not torch.cuda.is_available():
        raise KeysetError("PyTorch finds no GPU here. Use --device cpu.")
    if runtime.threads:
        torch.set_num_threads(runtime.threads)
    load = partial(SentenceTransformer, model, device=runtime.device, revision=REVISIONS.get(model))
    try:
        # Otherwise the library asks the hub about a model that is cached, and waits on its rate limit.
        with suppress(OSError, ValueError):
            if is_cached_whole(model):
                return library.KeyBERT(load(local_files_only=True))
        return library.KeyBERT(load())
    except (OSError, ValueError) as error:
        kind = "holds no sentence encoder" if Path(model).is_dir() else "could not be fetched from Hugging Face"
        raise KeysetError(f"{model} {kind}: {error}") from error


class KeyBert(Method):
    settings_type: ClassVar[type[Settings]] = KeyBertSettings

    def __init__(self, settings: EncoderSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        if settings.backend == "onnx":
            self._keybert = onnx_keybert(OnnxEncoder(settings.model, device=runtime.device, threads=runtime.threads))
        else:
            self._keybert = load_keybert(settings.model, runtime)

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        lengths = (1, self.settings.max_words)
        found = keywords(self._keybert, texts, keyphrase_ngram_range=lengths, stop_words="english")
        return list(map(self._located, found, texts))

    @staticmethod
    def _located(found: list[tuple[str, float]], text: str) -> Iterable[Keyphrase]:
        return (located(phrase, score, text) for phrase, score in found)


class KeyBertNounPhrases(KeyBert):
    settings_type = EncoderSettings

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        from sklearn.feature_extraction.text import CountVectorizer

        phrases = {text: {each.text.lower(): each for each in pattern_candidates(text)} for text in texts}
        if not any(phrases.values()):
            return [[] for _ in texts]
        vectorizer = CountVectorizer(analyzer=lambda text: list(phrases[text]), dtype=np.int32)
        return [
            [as_keyphrase(phrases[text][phrase], score, text) for phrase, score in found]
            for text, found in zip(texts, keywords(self._keybert, texts, vectorizer=vectorizer), strict=True)
        ]
