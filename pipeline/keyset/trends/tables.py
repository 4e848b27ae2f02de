"""The Parquet files of posts and counts, and work on more rows than memory holds."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from keyset.errors import KeysetError
from keyset.storage import TableFormat, atomic

POSTS = TableFormat("trends-posts", 1, {"day": pa.date32(), "outlet": pa.string(), "text": pa.string()})
# `posts` counts the posts that have the keyword, and `leading` those that have it within the budget.
COUNTS = TableFormat("trends-counts", 1, {"keyword": pa.string(), "posts": pa.float64(), "leading": pa.float64()})
Count = tuple[str, float, float]
_ROWS_AT_ONCE = 20_000


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()[:20]


def shard_path(folder: Path, week: date, shard: str) -> Path:
    return folder / f"{week}-{shard}.parquet"


def batches(rows: Iterable[Any], size: int) -> Iterator[list[Any]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, size)), [])


def write_rows(table: TableFormat, path: Path, rows: Iterable[Sequence[Any]]) -> None:
    with atomic(path) as scratch, pq.ParquetWriter(scratch, table.schema, compression="zstd") as writer:
        for batch in batches(rows, _ROWS_AT_ONCE):
            writer.write_batch(pa.record_batch(list(zip(*batch, strict=True)), schema=table.schema))


def read_rows(table: TableFormat, path: Path) -> Iterator[Any]:
    with table.open(path) as file:
        for group in range(file.num_row_groups):
            columns = file.read_row_group(group, columns=list(table.columns), use_threads=False).columns
            yield from zip(*(column.to_pylist() for column in columns), strict=True)


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """SQLite sorts on disk. A database with no name is deleted even if its process is killed."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA temp_store = FILE; PRAGMA cache_size = -16000")
            yield database
    except sqlite3.OperationalError as error:
        raise KeysetError(f"Sorting on disk failed: {error}. Point TMPDIR at a folder with more room.") from error


def summed(counts: Iterable[Count]) -> Iterator[Count]:
    """One row for each keyword, in order."""
    with scratch_database() as database:
        database.execute("CREATE TABLE counts (keyword, posts, leading)")
        database.executemany("INSERT INTO counts VALUES (?, ?, ?)", counts)
        yield from database.execute("SELECT keyword, SUM(posts), SUM(leading) FROM counts GROUP BY 1 ORDER BY 1")
