"""Where SetMatch's stages keep their files, and the unlabelled texts that they train on."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import Field

from keyset.settings import Settings
from keyset.storage import write_text
from keyset.tables import read_documents
from stages import params
from stages.run import MODELS, documents_path

SET_FUNCTION = MODELS / "set-function"
AGENT = MODELS / "setmatch"
TRAINING_POOLS = Path("data/pools/training.parquet")


class TrainingTextSettings(Settings):
    corpora: list[str] = Field(min_length=1)
    seed: int = 0


def pools_path(benchmark: str) -> Path:
    return Path("data/pools/test") / f"{benchmark}.parquet"


def checkpoint_path(name: str) -> Path:
    """No stage lists a checkpoint as an output, because DVC deletes outputs before it runs a stage."""
    return Path("data/checkpoints") / f"{name}.safetensors"


def curve_path(name: str) -> Path:
    return Path("data/curves") / f"{name}.csv"


def write_curve(name: str, curve: Sequence[Mapping[str, float]]) -> None:
    lines = [",".join(curve[0]), *(",".join(f"{value:.7g}" for value in row.values()) for row in curve)]
    write_text(curve_path(name), "\n".join(lines) + "\n")


def training_texts(root: Path = Path()) -> list[str]:
    """The distinct texts of the train and dev splits, shuffled. Their labels are not used."""
    settings = params.section("setmatch_texts", TrainingTextSettings)
    paths = [root / documents_path(corpus) for corpus in settings.corpora]
    texts = sorted({each.text for path in paths for split in ("train", "dev") for each in read_documents(path, split)})
    random.Random(settings.seed).shuffle(texts)
    return texts
