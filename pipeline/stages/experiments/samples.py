"""Seeded samples of the corpora's splits."""

import random
from pathlib import Path

from pydantic import PositiveInt

from keyset.records import Document
from keyset.tables import read_documents
from stages.run import documents_path

MAIN_PIPELINE = Path("..")
SampleSizes = dict[str, PositiveInt]


def sample(corpus: str, size: int | None = None, split: str = "test") -> list[Document]:
    """The start of one fixed shuffle, so that a smaller sample is part of every larger one."""
    documents = read_documents(MAIN_PIPELINE / documents_path(corpus), split)
    random.Random(0).shuffle(documents)
    return documents[:size]
