"""Stage: one benchmark's test documents, from an ingested corpus or from a user's labelled table.

They lie apart from the corpora, so that no training depends on them.
"""

from dataclasses import replace
from pathlib import Path

from keyset.errors import KeysetError
from keyset.readers.labelled import LabelledOptions, read_labelled
from keyset.records import Document
from keyset.tables import DOCUMENTS
from stages import params
from stages.documents import write_documents
from stages.run import benchmark_path, documents_path, run


class BenchmarkSettings(LabelledOptions):
    """The other settings are those of `keyset evaluate` for reading a table."""

    table: Path

    @classmethod
    def of(cls, name: str) -> "BenchmarkSettings":
        return cls.parse(params.load()["benchmarks"][name], where=f"params.yaml, benchmarks.{name}")

    @property
    def corpus(self) -> str | None:
        """The ingested corpus that the table is, if it is one."""
        return self.table.stem if self.table == documents_path(self.table.stem) else None

    def documents(self) -> list[Document]:
        if not self.table.is_file():
            raise KeysetError(f"There is no file {self.table}.")
        documents = read_labelled(self.table, self)
        # Predictions are stored by id.
        if len({each.id for each in documents}) < len(documents):
            return [replace(each, id=f"{at}:{each.id}") for at, each in enumerate(documents, 1)]
        return documents


def benchmark(name: str) -> None:
    settings = BenchmarkSettings.of(name)
    if settings.corpus is None:
        write_documents(benchmark_path(name), {"test": settings.documents()})
    elif rows := [row for row in DOCUMENTS.read(settings.table) if row["split"] == "test"]:
        DOCUMENTS.write(benchmark_path(name), rows)
    else:
        raise KeysetError(f"The corpus {settings.corpus} has no test split, so it cannot be a benchmark.")


if __name__ == "__main__":
    run(benchmark)
