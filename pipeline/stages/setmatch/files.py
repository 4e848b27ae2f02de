"""Where SetMatch's stages keep their files, and the unlabelled texts that they train on."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt

from keyset.settings import Settings
from keyset.storage import write_text
from keyset.tables import read_documents
from stages.run import MODELS, documents_path

SET_FUNCTION = MODELS / "set-function"
AGENT = MODELS / "setmatch"
TRAINING_POOLS = Path("data/pools/training.parquet")


class TrainingTextSettings(Settings):
    """`per_corpus` is None for all of a corpus's texts. Their labels are not used."""

    corpora: list[str] = Field(min_length=1)
    splits: list[Literal["train", "dev"]] = Field(default=["train", "dev"], min_length=1)
    per_corpus: PositiveInt | None = None
    seed: int = 0

    def texts(self, root: Path = Path()) -> list[str]:
        """Distinct, and shuffled."""
        chosen: set[str] = set()
        for path in (root / documents_path(corpus) for corpus in self.corpora):
            texts = [each.text for split in self.splits for each in read_documents(path, split)]
            chosen.update(self._shuffled(texts)[: self.per_corpus])
        return self._shuffled(chosen)

    def _shuffled(self, texts: Iterable[str]) -> list[str]:
        ordered = sorted(set(texts))
        random.Random(self.seed).shuffle(ordered)
        return ordered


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
