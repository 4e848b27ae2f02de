"""A model with its weights loaded: from texts of one language to each phrase's worth."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from keyset.encoders.onnx import OnnxEncoder, load_tokenizer
from keyset.encoders.static import PieceVectors
from keyset.errors import KeysetError
from keyset.model.choosing import Scored
from keyset.model.features import Reading, describe
from keyset.model.network import Outputs, forward
from keyset.model.network_files import Network, load_network
from keyset.model.operations import Operations
from keyset.model.spans import grouped, hashes, plausible
from keyset.model.states import probe
from keyset.model.tokens import tokenize
from keyset.model.vocabulary import Vocabulary
from keyset.model.weights import Model, vectors_path
from keyset.model.words import Dictionary
from keyset.text.languages import Language

_PROBE_TOLERANCE = 0.02
_LANGUAGES_REMEMBERED = 3  # each has a cache of words


def averaged(reading: Reading, outputs: Sequence[Outputs]) -> Scored:
    columns = [(own.worth, own.whole, own.intact, own.expected) for own in outputs]
    return Scored(reading, *np.sum(columns, axis=0) / len(outputs))


def terms(scored: Scored, outputs: Sequence[Outputs], times_a_label: np.ndarray) -> np.ndarray:
    """(phrases, ...): what a fit to a user's labels weighs."""
    known = [np.log1p(times_a_label), times_a_label > 0, scored.worth]
    vectors = scored.reading.vectors(np.arange(len(scored.worth)))
    return np.column_stack([*known, outputs[-1].features, outputs[-1].hidden, vectors]).astype(np.float32)


class Scorer:
    """`source` is another name or a folder for the model's encoder."""

    def __init__(
        self, model: Model, folder: Path, *, source: str | None = None, device: str = "cpu", threads: int | None = None
    ) -> None:
        self.model = model
        source = source or model.encoder
        refusal = KeysetError(f"{source} is not {model.encoder}, the encoder that these weights were made for.")
        if not Path(source).is_dir() and source.rpartition("/")[2].lower() != Path(model.encoder).name.lower():
            raise refusal
        self.networks: dict[str, Network] = {
            name: load_network(folder / f"{name}.safetensors") for name in model.networks
        }
        self._encoder = (
            OnnxEncoder(source, device=device, threads=threads, layers=model.layers) if model.layers else None
        )
        if self._encoder:
            answer = probe(self._encoder)
            for stored in (each["probe"] for each in self.networks.values() if "probe" in each):
                if answer.shape != stored.shape or not np.allclose(answer, stored, atol=_PROBE_TOLERANCE):
                    raise refusal
        tokenizer = self._encoder.tokenizer if self._encoder else load_tokenizer(source)
        self._static = PieceVectors(vectors_path(folder, model), tokenizer)
        self._dictionaries: dict[Language, Dictionary] = {}
        self._labels: dict[Language, Vocabulary] = {}
        self._folder = folder

    def read(self, texts: Sequence[str], language: Language, vocabulary: Vocabulary | None = None) -> Reading | None:
        """None if no text has a candidate. With a `vocabulary`, its terms are the candidates."""
        dictionary = self._dictionaries.pop(language, None) or Dictionary(language, self._static)
        self._dictionaries = dict([*self._dictionaries.items(), (language, dictionary)][-_LANGUAGES_REMEMBERED:])
        tokens = tokenize(texts, dictionary)
        first, size = vocabulary.occurrences(tokens) if vocabulary else plausible(tokens)
        return describe(tokens, grouped(tokens, first, size), self._encoder) if len(first) else None

    def outputs(self, reading: Reading) -> list[Outputs]:
        try:
            return [forward(network, reading.inputs, Operations()) for network in self.networks.values()]
        except (KeyError, ValueError) as error:
            raise KeysetError(f"{self._folder} holds a network with a missing or misshapen part: {error}") from error

    def score(self, reading: Reading, language: Language) -> Scored:
        outputs = self.outputs(reading)
        scored = averaged(reading, outputs)
        if not (adjustment := self.model.adjustment):
            return scored
        if language not in self._labels:
            self._labels[language] = Vocabulary(adjustment.labels, language)
        times = np.array([*adjustment.labels.values(), 0])[self._labels[language].numbers(phrase_hashes(reading))]
        described = terms(scored, outputs, times)
        if described.shape[1] != len(adjustment.weights):
            raise KeysetError(f"{self._folder} holds an adjustment that does not fit its networks.")
        change = np.einsum("pt,t->p", described, np.array(adjustment.weights, dtype=np.float32))
        return replace(scored, worth=scored.worth + change)


def phrase_hashes(reading: Reading) -> np.ndarray:
    spans = reading.spans
    return hashes(reading.tokens, spans.first[spans.earliest], spans.size[spans.earliest])
