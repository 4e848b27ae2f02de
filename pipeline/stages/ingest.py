"""Stage: one corpus from its source files to Parquet."""

from pydantic import field_validator

from keyset.errors import KeysetError
from keyset.settings import Settings
from keyset.tables import DOCUMENTS
from keyset.text.porter import porter
from keyset.text.tokens import tokenize
from stages import params
from stages.corpora import READERS
from stages.run import RAW, documents_path, run


class CorpusSettings(Settings):
    reader: str
    files: list[str]
    test_documents: int

    @field_validator("reader")
    @classmethod
    def _known(cls, reader: str) -> str:
        if reader not in READERS:
            raise ValueError(f"choose from {', '.join(READERS)}")
        return reader


def ingest(corpus: str) -> None:
    settings = CorpusSettings.parse(params.load()["ingest"][corpus], where=f"params.yaml, ingest.{corpus}")
    splits = READERS[settings.reader](*(RAW / name for name in settings.files))
    if (found := len(splits.get("test", []))) != settings.test_documents:
        raise KeysetError(f"{corpus} has {found} test documents, and params.yaml expects {settings.test_documents}.")
    DOCUMENTS.write(
        documents_path(corpus),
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


if __name__ == "__main__":
    run(ingest)
