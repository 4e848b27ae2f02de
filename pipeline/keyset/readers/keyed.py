"""Files whose rows are values by name: JSON, JSON Lines, RSS and Parquet."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.cells import column_key
from keyset.readers.files import MAX_ROW_CHARACTERS, bounded_lines, open_text

NumberedRecords = Iterator[tuple[int, dict[str, Any]]]

# Numbers stay as they were typed, as in a CSV file.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_NOT_SPACE = re.compile(r"\S")


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """`{"account": {"name": ...}}` has the column `account.name`."""
    flat = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat.update(_flat(value, f"{prefix}{name}."))
        else:
            flat[prefix + name] = value
    return flat


def json_records(path: Path, encoding: str | None) -> NumberedRecords:
    """Objects one a line, in a list, or in a CrowdTangle response, each with the line where its value opens."""
    try:
        for line, value in _json_values(path, encoding):
            for record in value if isinstance(value, list) else [value]:
                if not isinstance(record, dict):
                    raise KeysetError(f'{path}, line {line}: a row must be an object, such as {{"text": "..."}}.')
                flat = _flat(record)
                posts = flat.get("result.posts")
                if isinstance(posts, list):
                    yield from ((line, _flat(post)) for post in posts if isinstance(post, dict))
                else:
                    yield line, flat
    except RecursionError:
        raise KeysetError(f"{path} is nested too deeply to be a table.") from None


def _json_values(path: Path, encoding: str | None) -> Iterator[tuple[int, Any]]:
    with open_text(path, encoding) as text:
        started = False
        for number, line in enumerate(bounded_lines(text, path), 1):
            if line.isspace():
                continue
            try:
                value = _JSON.decode(line)
            except json.JSONDecodeError as error:
                if started or error.pos < len(line.rstrip()):
                    raise KeysetError(f"{path}, line {number} is not JSON: {error.msg}.") from None
                yield from _indented_values(line + text.read(MAX_ROW_CHARACTERS), number, path)
                return
            started = True
            yield number, value


def _indented_values(text: str, line: int, path: Path) -> Iterator[tuple[int, Any]]:
    if len(text) > MAX_ROW_CHARACTERS:
        raise KeysetError(f"{path} is over the limit of {MAX_ROW_CHARACTERS:,} characters. Save it as JSON Lines.")
    first_line, start, end = line, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _JSON.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise KeysetError(f"{path}, line {first_line + error.lineno - 1} is not JSON: {error.msg}.") from None
        yield line, value


def feed_records(path: Path, encoding: str | None) -> NumberedRecords:
    """The items of an RSS feed. Names lose their namespace, which Google has changed over the years."""
    from defusedxml import ElementTree

    try:
        with open_text(path, encoding) as text:
            root = ElementTree.fromstring(text.read().lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise KeysetError(f"{path} cannot be read as an RSS feed: {error}") from None
    if root.find("{*}channel") is None:
        raise KeysetError(f"{path} is not an RSS feed: it has no channel.")
    for number, item in enumerate(root.iterfind(".//{*}item"), 1):
        yield number, {child.tag.rpartition("}")[2]: child.text for child in item}


@contextmanager
def _parquet(path: Path) -> Iterator[Any]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    with path.open("rb") as file:
        try:
            yield pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise KeysetError(f"{path} cannot be read as Parquet: {error}") from error


def parquet_columns(path: Path) -> list[str]:
    with _parquet(path) as file:
        return file.schema_arrow.empty_table().flatten().column_names


def parquet_records(path: Path, keys: Collection[str]) -> NumberedRecords:
    """Only the columns that hold `keys` are read."""
    with _parquet(path) as file:
        names = [name for name in file.schema_arrow.names if any(key.startswith(column_key(name)) for key in keys)]
        batches = file.iter_batches(batch_size=512, columns=names, use_threads=False)
        yield from enumerate((_flat(row) for batch in batches for row in batch.to_pylist()), 1)
