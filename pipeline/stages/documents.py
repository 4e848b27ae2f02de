"""Write labelled documents by split, as `ingest` and `benchmark` both do."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from keyset.records import Document
from keyset.tables import DOCUMENTS
from keyset.text.porter import porter
from keyset.text.tokens import tokenize


def write_documents(path: Path, splits: Mapping[str, Sequence[Document]]) -> None:
    DOCUMENTS.write(
        path,
        (
            {
                "split": split,
                "id": document.id,
                "text": document.text,
                "stems": porter(" ".join(tokenize(document.text).words)),
                "gold": document.gold,
            }
            for split, documents in splits.items()
            for document in documents
        ),
    )
