"""The Parquet files of posts and counts, and work on more rows than memory holds."""

import hashlib
import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from keyset.corpus.spool import scratch_database
from keyset.errors import KeysetError
from keyset.storage import TableFormat, atomic


class StoredPost(NamedTuple):
    """Version 1 had no `headline` and no `link`."""

    day: date
    outlet: str
    text: str
    headline: str = ""
    link: str = ""


POSTS = TableFormat("trends-posts", 2, dict.fromkeys(StoredPost._fields, pa.string()) | {"day": pa.date32()})
# `posts` counts the posts that have the keyword, and `leading` those that have it within the budget.
COUNTS = TableFormat("trends-counts", 1, {"keyword": pa.string(), "posts": pa.float64(), "leading": pa.float64()})
Count = tuple[str, float, float]
_ROWS_AT_ONCE = 20_000
_as_json = json.JSONEncoder(default=str).encode
_DAMAGE = (OSError, pa.ArrowException, UnicodeDecodeError)


def digest(*values: Any) -> str:
    return hashlib.sha256(_as_json(values).encode()).hexdigest()[:20]


def shard_path(folder: Path, week: date, shard: str) -> Path:
    return folder / f"{week}-{shard}.parquet"


def batches(rows: Iterable[Sequence[str]], size: int, characters: int) -> Iterator[list[Any]]:
    """A batch ends at `size` rows, or once its strings reach that many `characters`."""
    batch, held = [], 0
    for row in rows:
        batch.append(row)
        held += sum(map(len, row))
        if len(batch) >= size or held >= characters:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch


def write_rows(table: TableFormat, path: Path, rows: Iterable[Sequence[Any]]) -> None:
    remaining = iter(rows)
    groups = iter(lambda: list(islice(remaining, _ROWS_AT_ONCE)), [])
    write_batches(table, path, (pa.record_batch(list(zip(*each, strict=True)), schema=table.schema) for each in groups))


def write_batches(table: TableFormat, path: Path, rows: Iterable[pa.RecordBatch]) -> None:
    """The file is the same wherever the batches were cut."""
    with (
        atomic(path) as scratch,
        pq.ParquetWriter(scratch, table.schema, compression="zstd", write_page_checksum=True) as writer,
    ):
        held = table.schema.empty_table()
        for batch in rows:
            held = pa.Table.from_batches([*held.to_batches(), batch])
            while len(held) >= _ROWS_AT_ONCE:
                writer.write_table(held[:_ROWS_AT_ONCE].combine_chunks())
                held = held[_ROWS_AT_ONCE:]
        if held:
            writer.write_table(held.combine_chunks())


def read_rows(table: TableFormat, path: Path) -> Iterator[Any]:
    """The columns that an earlier version lacks come out as empty strings."""
    for batch in read_batches(table, path):
        lacking = [[""] * len(batch)] * (len(table.columns) - batch.num_columns)
        yield from zip(*(column.to_pylist() for column in batch.columns), *lacking, strict=True)


def read_batches(table: TableFormat, path: Path) -> Iterator[pa.RecordBatch]:
    try:
        with table.open(path) as file:
            stored = [name for name in table.columns if name in file.schema_arrow.names]
            for group in range(file.num_row_groups):
                rows = file.read_row_group(group, columns=stored, use_threads=False)
                rows.validate(full=True)
                yield from rows.to_batches()
    except _DAMAGE as error:
        raise KeysetError(f"{path} is damaged. Delete it and run again, and it is made anew.") from error


def is_whole(path: Path) -> bool:
    """Whether a file of the archive exists and can be read to its end. A damaged one is deleted, to be made anew."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            if b"keyset.format" not in (file.schema_arrow.metadata or {}):
                raise pa.ArrowInvalid
            for group in range(file.num_row_groups):
                file.read_row_group(group, use_threads=False).validate(full=True)
    except FileNotFoundError:
        return False
    except PermissionError:
        raise
    except _DAMAGE:
        warnings.warn(f"{path} was damaged, and is made anew.", stacklevel=1)
        path.unlink(missing_ok=True)
        return False
    return True


def summed(counts: Iterable[Count]) -> Iterator[Count]:
    """One row for each keyword, in order, from rows in any order."""
    with scratch_database() as database:
        database.execute("CREATE TABLE counts (keyword, posts, leading)")
        database.executemany("INSERT INTO counts VALUES (?, ?, ?)", counts)
        yield from database.execute("SELECT keyword, SUM(posts), SUM(leading) FROM counts GROUP BY 1 ORDER BY 1")
