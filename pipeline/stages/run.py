"""What every stage shares: where the data lies, and how a stage starts and fails."""

import sys
from collections.abc import Callable
from pathlib import Path

from keyset.errors import KeysetError

RAW = Path("data/raw")
LABELS = "data/labels/"
MODELS = Path("data/models")
SCORES = Path("data/scores")
REPORTS = Path("reports")


def source_path(name: str) -> Path:
    return Path(name) if name.startswith(LABELS) else RAW / name


def documents_path(corpus: str) -> Path:
    return Path("data/documents") / f"{corpus}.parquet"


def benchmark_path(benchmark: str) -> Path:
    """The test split alone, of a corpus or of a user's table."""
    return Path("data/benchmarks") / f"{benchmark}.parquet"


def candidates_path(strategy: str) -> Path:
    return Path("data/candidates") / f"{strategy}.parquet"


def predictions_path(method: str, benchmark: str) -> Path:
    return Path("data/predictions") / method / f"{benchmark}.parquet"


def run(stage: Callable[..., None]) -> None:
    """Call a stage with the command line's arguments."""
    try:
        stage(*sys.argv[1:])
    except KeysetError as error:
        sys.exit(f"Error: {error}")
