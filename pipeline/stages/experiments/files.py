"""What the experiments' stages hand to each other."""

from pathlib import Path

import pyarrow as pa

from keyset.storage import TableFormat

RESULTS = Path("data/results")
# A run's phrases for a document, best first. `draw` is the agent's seed, or the number of a random draw.
RANKINGS = TableFormat(
    "rankings",
    1,
    {
        "run": pa.string(),
        "draw": pa.int64(),
        "corpus": pa.string(),
        "id": pa.string(),
        "phrases": pa.list_(pa.string()),
        "reward": pa.float64(),
    },
)
AGREEMENT = TableFormat(
    "agreement",
    1,
    {"function": pa.string(), "corpus": pa.string(), "id": pa.string(), "rho": pa.float64(), "accuracy": pa.float64()},
)
WORKING = "working"  # the name of the working version's pools, set function and run


def training_pools_path(name: str) -> Path:
    return Path("data/pools/training") / f"{name}.parquet"


def sample_pools_path(split: str, name: str, corpus: str = "") -> Path:
    """Without a corpus, the folder of all of them."""
    folder = Path("data/pools") / split / name
    return folder / f"{corpus}.parquet" if corpus else folder


def function_path(name: str) -> Path:
    return Path("data/models") / ("literal" if name == "literal" else f"pooled/{name}")
