"""`keyset`, the default: `fast`, with the document read by a sentence encoder."""

from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from keyset.encoders.onnx import OnnxEncoder
from keyset.errors import KeysetError
from keyset.extractors.base import Runtime
from keyset.extractors.fast import Fast, SetSettings
from keyset.model.v1.document import encoded_documents
from keyset.model.v1.reading import Reading


class Keyset(Fast):
    scalars_name = "keyset"

    def __init__(self, settings: SetSettings, runtime: Runtime) -> None:
        self._encoder = OnnxEncoder(settings.model, device=runtime.device, threads=runtime.threads)
        super().__init__(settings, runtime)
        if self._encoder.dimensions != len(self._weights.static.basis):
            raise KeysetError(f"{settings.model} is not the encoder that these weights were made for.")

    def _load_model(self) -> Tokenizer:
        return self._encoder.tokenizer

    def _document_vectors(self, readings: Sequence[Reading]) -> list[np.ndarray]:
        return encoded_documents(readings, self._weights.static, self._encoder)
