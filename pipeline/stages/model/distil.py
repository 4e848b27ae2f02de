"""Stage: static word-piece vectors from the sentence encoder."""

from keyset.encoders import static
from keyset.encoders.onnx import OnnxEncoder
from keyset.model.v1.weights import VECTORS
from stages import params
from stages.model.common import WEIGHTS, DistilSettings
from stages.run import run


def distil() -> None:
    settings = params.section("distil", DistilSettings)
    static.distil(OnnxEncoder(settings.model), settings.dimensions, WEIGHTS / VECTORS)


if __name__ == "__main__":
    run(distil)
