"""Stage: one corpus from its source files to Parquet."""

from pydantic import field_validator

from keyset.errors import KeysetError
from keyset.settings import Settings
from stages import params
from stages.corpora import READERS
from stages.documents import write_documents
from stages.run import documents_path, run, source_path


class CorpusSettings(Settings):
    """Each of `files` is a source's name, or the path of a file of ours in data/labels."""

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
    splits = READERS[settings.reader](*map(source_path, settings.files))
    if (found := len(splits.get("test", []))) != settings.test_documents:
        raise KeysetError(f"{corpus} has {found} test documents, and params.yaml expects {settings.test_documents}.")
    write_documents(documents_path(corpus), splits)


if __name__ == "__main__":
    run(ingest)
