"""One streaming reader for every kind of table, as people really save them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers import keyed
from keyset.readers.cells import cell_text, column_key, shown
from keyset.readers.files import refuse_compressed, warn
from keyset.readers.grids import Grid, NumberedRows, grids

JSON_SUFFIXES = frozenset({".jsonl", ".ndjson", ".json"})
FEED_SUFFIXES = frozenset({".xml", ".rss"})
PARQUET_SUFFIXES = frozenset({".parquet", ".pq"})
KEYED_SUFFIXES = JSON_SUFFIXES | FEED_SUFFIXES | PARQUET_SUFFIXES
TABLE_SUFFIXES = KEYED_SUFFIXES | {".csv", ".tsv", ".tab", ".xlsx", ".xlsm"}

_RECORDS_THAT_NAME_COLUMNS = 1000
_Reader = Callable[[Sequence[str | None], Counter[str] | None], NumberedRows]


@dataclass(frozen=True)
class Table:
    """Column names match whatever their case, spacing and punctuation. An empty file has no columns."""

    path: Path
    columns: Sequence[str]
    _read: _Reader
    unit: str = "line"
    separator: str | None = None

    def find(self, *names: str) -> str | None:
        """The first of `names` that the table has, as the table spells it."""
        for name in names:
            alike = [column for column in self.columns if column_key(column) == column_key(name)]
            if alike:
                return name if name in alike else alike[0]
        return None

    def require(self, names: Sequence[str], role: str | None = None, flag: str | None = None) -> str:
        """A column that the user named for no `role` of keyset's is missing under its own name."""
        if found := self.find(*names):
            return found
        if not self.columns:
            raise KeysetError(f"{self.path} is empty.")
        listed = ", ".join(map(shown, self.columns[:40]))
        if role is None:
            raise KeysetError(f"{self.path} has no column {names[0]!r}. Its columns are {listed}.")
        raise KeysetError(
            f"{self.path} has no {role} column: none is named {' or '.join(map(repr, names[:5]))}. "
            f"Its columns are {listed}. " + (f"Choose one with {flag}." if flag else "Rename one.")
        )

    def rows(self, names: Sequence[str | None], skipped: Counter[str] | None = None) -> NumberedRows:
        """Each row's number and its values for `names`, from the start; a missing value is None.

        Empty rows are dropped. A row longer than the header is counted in `skipped`, or without that is an error.
        """
        return self._read(names, skipped)

    def where(self, number: int) -> str:
        return f"{self.path}, {self.unit} {number}"


def open_table(path: Path, expected: Iterable[str], encoding: str | None = None, sheet: str | None = None) -> Table:
    """`expected` holds the column names that the caller knows: they find the header, its sheet and its separator."""
    suffix = path.suffix.lower()
    if path.is_dir():
        raise KeysetError(f"{path} is a folder, and a table is needed here.")
    refuse_compressed(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise KeysetError(f"{path} is a kind of workbook that keyset does not read. Save it as .xlsx or .csv.")
    if suffix in PARQUET_SUFFIXES:
        return _keyed_table(path, keyed.parquet_columns(path), lambda keys: keyed.parquet_records(path, keys), "row")
    if suffix in KEYED_SUFFIXES:
        records, unit = (keyed.feed_records, "item") if suffix in FEED_SUFFIXES else (keyed.json_records, "line")
        first = islice(records(path, encoding), _RECORDS_THAT_NAME_COLUMNS)
        columns = list(dict.fromkeys(name for _, record in first for name in record))
        return _keyed_table(path, columns, lambda _: records(path, encoding), unit)
    return _grid_table(path, grids(path, encoding, sheet), set(map(column_key, expected)))


def _keyed_table(
    path: Path, columns: list[str], records: Callable[[list[str]], keyed.NumberedRecords], unit: str
) -> Table:
    def read(names: Sequence[str | None], skipped: Counter[str] | None) -> NumberedRows:
        keys = [column_key(name) if name else None for name in names]
        for number, record in records([key for key in keys if key]):
            by_key: dict[str | None, Any] = {column_key(name): value for name, value in record.items()}
            yield number, [record.get(name or "", by_key.get(key)) for name, key in zip(names, keys, strict=True)]

    return Table(path, columns, read, unit)


def is_blank(cells: Sequence[Any]) -> bool:
    return not any(cell is not None and str(cell).strip() for cell in cells)


def _header_merits(grid: Grid, known: set[str]) -> Iterator[tuple[tuple[int, ...], int]]:
    """How much each early row looks like the header: by the names it holds, then by being first, then by width."""
    for at, cells in enumerate(grid.head):
        if names := [name for cell in cells if (name := cell_text(cell).strip())]:
            hits = len(known.intersection(column_key(name) for name in names if len(name) < 200))
            set_apart = any(map(is_blank, grid.head[at + 1 : at + 2]))
            is_title = len(names) == 1 and (set_apart or (not hits and " " in names[0]))
            # Unsplit, `link,text` would pass for the one name `Link Text`.
            is_unsplit = len(cells) == 1 and any(mark in names[0] for mark in ",;\t|")
            yield (0 if is_unsplit else hits, not is_title, -at, len(cells)), at


def _grid_table(path: Path, views: list[Grid], known: set[str]) -> Table:
    choices = [(merit, at, grid) for grid in views for merit, at in _header_merits(grid, known)]
    if not choices:
        return Table(path, [], lambda names, skipped: iter(()))
    (hits, *_), header_at, grid = max(choices, key=lambda choice: choice[0])
    if others := dict.fromkeys(
        view.sheet for merit, _, view in choices if view.sheet != grid.sheet and merit[0] == hits
    ):
        warn(
            f"Only the sheet {shown(grid.sheet)} of {path} was read, and not {', '.join(map(shown, others))}. "
            "Choose another with --sheet."
        )
    header = [cell_text(cell).strip() for cell in grid.head[header_at]]
    unit = "line" if grid.separator else "row"

    def read(names: Sequence[str | None], skipped: Counter[str] | None) -> NumberedRows:
        found = [table.find(name) if name else None for name in names]
        places = [header.index(name) if name else None for name in found]
        width = len(header)
        for number, cells in islice(grid.rows(), header_at + 1, None):
            # Joined exports repeat their header.
            if is_blank(cells) or (width > 1 and cells == header):
                continue
            if grid.separator and len(cells) > width and not is_blank(cells[width:]):
                if skipped is None:
                    raise KeysetError(
                        f"{table.where(number)} has {len(cells)} cells, and the header has {width}. "
                        f"Put quotes around text that holds {grid.separator!r}."
                    )
                skipped["more cells than the header"] += 1
                continue
            yield number, [cells[at] if at is not None and at < len(cells) else None for at in places]

    table = Table(path, [name for name in header if name], read, unit, grid.separator)
    return table
