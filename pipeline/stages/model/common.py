"""What the span model's stages share."""

from functools import cache

from keyset.encoders.onnx import OnnxEncoder, load_tokenizer
from keyset.encoders.static import PieceVectors
from keyset.model.training.schedule import Schedule
from keyset.model.weights import Layers
from keyset.model.words import Dictionary
from keyset.settings import Settings
from keyset.text.languages import ENGLISH, UNTAGGED_ENGLISH, language
from stages import params
from stages.run import MODELS

NETWORKS = MODELS / "networks"
VECTORS = MODELS / "vectors"
WEIGHTS = MODELS / "keyset"
MULTILINGUAL = "multilingual"


class TrainSettings(Settings):
    """`vectors` names an entry of `distil` and of `mixtures`. With `layers`, the network reads the encoder's states."""

    vectors: str
    layers: Layers | None = None
    schedule: Schedule = Schedule()


def train_settings(network: str) -> TrainSettings:
    return TrainSettings.parse(params.load()["train"][network], where=f"params.yaml, train.{network}")


def encoder_name(vectors: str) -> str:
    return params.load()["distil"][vectors]["model"]


def encoder_of(settings: TrainSettings) -> OnnxEncoder | None:
    return OnnxEncoder(encoder_name(settings.vectors), layers=settings.layers) if settings.layers else None


@cache
def _static(vectors: str) -> PieceVectors:
    return PieceVectors(VECTORS / f"{vectors}.safetensors", load_tokenizer(encoder_name(vectors)))


@cache
def dictionary(vectors: str, code: str) -> Dictionary:
    is_untagged = vectors == MULTILINGUAL and code == ENGLISH
    return Dictionary(UNTAGGED_ENGLISH if is_untagged else language(code), _static(vectors))
