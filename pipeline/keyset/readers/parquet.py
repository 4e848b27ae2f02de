"""Parquet tables, in batches that fit in memory however well they were compressed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from keyset.errors import KeysetError
from keyset.readers.cells import column_key
from keyset.readers.packed import MAX_RATIO, allowed_bytes, too_packed

_BATCH_ROWS = 512
_BYTES_A_VALUE = 8


@contextmanager
def _parquet(path: Path) -> Iterator[pq.ParquetFile]:
    with path.open("rb") as file:
        try:
            yield pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise KeysetError(f"{path} cannot be read as Parquet: {error}") from error


def parquet_columns(path: Path) -> list[str]:
    with _parquet(path) as file:
        return _flat(file.schema_arrow.empty_table()).column_names


def parquet_records(path: Path, keys: Collection[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Only the columns that hold `keys` are read."""
    with _parquet(path) as file:
        names = [name for name in file.schema_arrow.names if any(key.startswith(column_key(name)) for key in keys)]
        allowed = allowed_bytes(path)
        rows = [_row_bytes(file.metadata.row_group(at), names) for at in range(file.num_row_groups)]
        if max(rows, default=0) > allowed:
            raise too_packed(path)
        batches = (
            batch
            for at, size in enumerate(rows)
            for batch in file.iter_batches(min(_BATCH_ROWS, allowed // size), [at], names, use_threads=False)
        )
        empty = file.schema_arrow.empty_table()
        if _flat(empty).schema != empty.schema:
            batches = (_flat(pa.table(batch)) for batch in batches)
        yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)


def _row_bytes(group: pq.RowGroupMetaData, names: Collection[str]) -> int:
    """The most that one row may take. A long cell can be stored once and stand in every row, so that is a column."""
    total = 1
    for chunk in map(group.column, range(group.num_columns)):
        if any(f"{chunk.path_in_schema}.".startswith(f"{name}.") for name in names):
            size = chunk.total_uncompressed_size
            # Likewise each item of a list, which only text that repeats itself makes likely.
            items = max(1, chunk.num_values // max(1, group.num_rows))
            total += size * items if size > MAX_RATIO * chunk.total_compressed_size else size + items * _BYTES_A_VALUE
    return total


def _flat(table: pa.Table) -> pa.Table:
    """A struct's fields become columns such as `account.name`. Python's times stop at microseconds."""
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    for at, field in enumerate(table.schema):
        if pa.types.is_timestamp(field.type) and field.type.unit == "ns":
            table = table.set_column(at, field.name, table[at].cast(pa.timestamp("us", field.type.tz), safe=False))
    return table
