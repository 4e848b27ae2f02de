"""What the methods that run a PyTorch encoder share."""

from typing import TYPE_CHECKING

from keyset.errors import require
from keyset.extractors.base import Runtime
from keyset.settings import Settings

if TYPE_CHECKING:
    from keyset.encoders.transformer import TransformerEncoder


class PretrainedSettings(Settings):
    model: str = "sentence-transformers/all-MiniLM-L6-v2"


def load_encoder(model: str, runtime: Runtime) -> "TransformerEncoder":
    torch = require("torch", extra="pipeline")
    require("transformers", extra="pipeline")
    from keyset.encoders.transformer import TransformerEncoder

    if runtime.threads:
        torch.set_num_threads(runtime.threads)
    return TransformerEncoder(model, device=runtime.device)
