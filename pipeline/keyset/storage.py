"""Files that appear whole or not at all, and Parquet with a declared schema and format version."""

import json
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from keyset.errors import KeysetError


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the name `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


@dataclass(frozen=True)
class TableFormat:
    """One kind of Parquet file. Its name and version are stored in the schema's metadata."""

    name: str
    version: int
    columns: Mapping[str, pa.DataType]

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(self.columns, metadata={"keyset.format": self.name, "keyset.version": str(self.version)})

    def write(self, path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
        with atomic(path) as scratch:
            pq.write_table(pa.Table.from_pylist(list(rows), schema=self.schema), scratch, compression="zstd")

    def open(self, path: Path) -> pq.ParquetFile:
        try:
            file = pq.ParquetFile(path)
        except (OSError, pa.ArrowInvalid) as error:
            raise KeysetError(f"{path} cannot be read as Parquet: {error}") from error
        metadata = file.schema_arrow.metadata or {}
        if metadata.get(b"keyset.format") != self.name.encode():
            raise KeysetError(f"{path} is not a keyset {self.name} file.")
        if int(metadata[b"keyset.version"]) > self.version:
            raise KeysetError(f"{path} was written by a later release of keyset. Upgrade keyset to read it.")
        return file

    def read(self, path: Path) -> list[dict[str, Any]]:
        with self.open(path) as file:
            return file.read().to_pylist()
