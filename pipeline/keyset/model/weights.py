"""A folder of weights: `weights.json`, a file for each network, and the static vectors."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, PositiveInt

from keyset.errors import KeysetError
from keyset.model.choosing import SetTerms
from keyset.model.network_files import Network, save_network
from keyset.settings import Settings

SHIPPED = Path(__file__).parent / "shipped"
MANIFEST = "weights.json"
FORMAT_VERSION = 2
ModelName = Literal["keyset", "fast", "multilingual"]
Layers = Annotated[float, Field(gt=0, multiple_of=0.5, allow_inf_nan=False)]  # a half is a layer's attention
_FILE_NAME = r"^[\w-]+$"


class Adjustment(Settings):
    """What `keyset fit` adds to a worth: `weights` on `scorer.terms`, and how often each phrase was a label."""

    weights: tuple[FiniteFloat, ...]
    labels: dict[str, PositiveInt]


class Model(Settings):
    """The mean of some `networks`, with the encoder that they were trained on. `layers` of it run, if any do."""

    encoder: str
    revision: str | None
    vectors: str = Field(pattern=_FILE_NAME)
    networks: tuple[str, ...] = Field(min_length=1)
    layers: Layers | None = None
    terms: SetTerms
    adjustment: Adjustment | None = None


class Manifest(Settings):
    format_version: Literal[2]
    models: dict[ModelName, Model] = Field(min_length=1)


def is_version_1(folder: Path) -> bool:
    return (folder / "scalars.json").is_file() and not (folder / MANIFEST).exists()


def find_model(folder: Path, name: ModelName) -> tuple[Model, Path]:
    """The model and the folder that holds it. One that was fitted to another language leaves this one as shipped."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise KeysetError(f"{folder} was written by a later release of keyset. Upgrade keyset to read it.")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise KeysetError(f"{folder} does not hold keyset's weights: {error}") from error
    models = Manifest.parse(stored, where=str(folder / MANIFEST)).models
    if name in models:
        return models[name], folder
    if name == "keyset" and "fast" in models:
        raise KeysetError(f"{folder} was fitted for the method fast. Choose that method, or fit again for keyset.")
    if folder == SHIPPED:
        raise KeysetError(f"The installed weights have no {name} model. Install keyset again.")
    return find_model(SHIPPED, name)


def vectors_path(folder: Path, model: Model) -> Path:
    """A fitted folder stays small by using the package's vectors."""
    name = f"vectors-{model.vectors}.safetensors"
    return folder / name if (folder / name).exists() else SHIPPED / name


def save_weights(folder: Path, models: Mapping[ModelName, Model], networks: Mapping[str, Network]) -> None:
    for name, network in networks.items():
        save_network(network, folder / f"{name}.safetensors")
    manifest = Manifest(format_version=2, models=dict(models)).model_dump(mode="json")
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
