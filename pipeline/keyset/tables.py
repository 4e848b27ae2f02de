"""The Parquet files of documents, candidates and predictions."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from keyset.records import Candidate, Document, Keyphrase
from keyset.storage import TableFormat
from keyset.text.porter import porter

_STRINGS = pa.list_(pa.string())
_SPANS = pa.list_(pa.list_(pa.int64()))

DOCUMENTS = TableFormat(
    "documents",
    1,
    {"split": pa.string(), "id": pa.string(), "text": pa.string(), "stems": pa.string(), "gold": _STRINGS},
)
CANDIDATES = TableFormat(
    "candidates",
    1,
    {
        "benchmark": pa.string(),
        "id": pa.string(),
        "candidates": pa.list_(
            pa.struct({"text": pa.string(), "stem": pa.string(), "spans": _SPANS, "positions": pa.list_(pa.int64())})
        ),
    },
)
PREDICTIONS = TableFormat(
    "predictions",
    1,
    {
        "id": pa.string(),
        "keyphrases": pa.list_(pa.struct({"text": pa.string(), "score": pa.float64(), "spans": _SPANS})),
    },
)


def read_documents(path: Path, split: str) -> list[Document]:
    """One split (`train`, `dev` or `test`) of a corpus, which may be empty."""
    rows = DOCUMENTS.read(path)
    return [Document(row["id"], row["text"], tuple(row["gold"])) for row in rows if row["split"] == split]


def write_candidates(path: Path, sets: Mapping[str, Mapping[str, Sequence[Candidate]]]) -> None:
    """`sets` is {benchmark: {document id: candidates}}. The file holds the scorer's stems."""
    CANDIDATES.write(
        path,
        (
            {
                "benchmark": benchmark,
                "id": document_id,
                "candidates": [
                    {"text": each.text, "stem": porter(each.text), "spans": each.spans, "positions": each.positions}
                    for each in candidates
                ],
            }
            for benchmark, documents in sets.items()
            for document_id, candidates in documents.items()
        ),
    )


def read_candidates(path: Path) -> dict[str, dict[str, list[Candidate]]]:
    sets: dict[str, dict[str, list[Candidate]]] = {}
    for row in CANDIDATES.read(path):
        sets.setdefault(row["benchmark"], {})[row["id"]] = [
            Candidate(each["text"], each["stem"], tuple(map(tuple, each["spans"])), tuple(each["positions"]))
            for each in row["candidates"]
        ]
    return sets


def prediction_row(document_id: str, phrases: Sequence[Keyphrase]) -> dict[str, Any]:
    return {
        "id": document_id,
        "keyphrases": [{"text": phrase.text, "score": phrase.score, "spans": phrase.spans} for phrase in phrases],
    }


def write_predictions(path: Path, predictions: Iterable[tuple[str, Sequence[Keyphrase]]]) -> None:
    PREDICTIONS.write(path, (prediction_row(*pair) for pair in predictions))


def read_predictions(path: Path) -> dict[str, list[Keyphrase]]:
    return {
        row["id"]: [
            Keyphrase(each["text"], each["score"], tuple(map(tuple, each["spans"]))) for each in row["keyphrases"]
        ]
        for row in PREDICTIONS.read(path)
    }
