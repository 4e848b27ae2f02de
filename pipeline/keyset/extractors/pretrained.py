"""What the methods that run a PyTorch encoder share."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

from keyset.errors import require
from keyset.extractors.base import Method, Runtime
from keyset.records import Keyphrase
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


class PretrainedMethod(Method):
    """A method whose encoder reads one text at a time."""

    settings_type: ClassVar[type[Settings]] = PretrainedSettings

    def __init__(self, settings: PretrainedSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self._encoder = load_encoder(settings.model, runtime)

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        return [self._rank(text) for text in texts]

    @abstractmethod
    def _rank(self, text: str) -> Iterable[Keyphrase]: ...
