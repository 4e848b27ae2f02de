"""What these stages share."""

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from keyset.encoders.onnx import OnnxEncoder
from keyset.encoders.static import StaticVectors
from keyset.model.learning.examples import examples
from keyset.model.learning.labelled import Labelled
from keyset.model.v1.network import Network
from keyset.model.v1.weights import NETWORK, VECTORS
from keyset.settings import Settings
from keyset.tables import read_documents
from stages import params
from stages.run import MODELS, documents_path

WEIGHTS = MODELS / "keyset"
LABEL_FREE = MODELS / "keyset-label-free.json"
VARIANTS = MODELS / "keyset-variants.json"


class DistilSettings(Settings):
    model: str
    dimensions: PositiveInt


class TrainSettings(Settings):
    corpora: list[str]
    hidden: PositiveInt
    steps: PositiveInt
    learning_rate: PositiveFloat
    lexical_decay: NonNegativeFloat
    seed: int


class FitSettings(Settings):
    corpora: list[str]
    least_gain: NonNegativeFloat
    seed: int


def load_encoders() -> tuple[StaticVectors, OnnxEncoder]:
    encoder = OnnxEncoder(params.section("distil", DistilSettings).model)
    return StaticVectors(WEIGHTS / VECTORS, encoder.tokenizer), encoder


def labelled(corpus: str, split: str, static: StaticVectors, encoder: OnnxEncoder | None) -> list[Labelled]:
    documents = read_documents(documents_path(corpus), split)
    network = Network.load(WEIGHTS / NETWORK)
    seen = examples([document.text for document in documents], static, encoder)
    return [Labelled(document, example, network) for document, example in zip(documents, seen, strict=True)]
