"""Seeded samples of the test splits."""

import random
from pathlib import Path

from pydantic import PositiveInt

from keyset.records import Document
from keyset.tables import read_documents
from stages.run import documents_path

MAIN_PIPELINE = Path("..")
SampleSizes = dict[str, PositiveInt]


def sample(benchmark: str, size: int | None = None) -> list[Document]:
    """The start of one fixed shuffle, so that a smaller sample is part of every larger one."""
    documents = read_documents(MAIN_PIPELINE / documents_path(benchmark), "test")
    random.Random(0).shuffle(documents)
    return documents[:size]
