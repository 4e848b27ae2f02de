"""One streaming reader for every kind of table, as people really save them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers import keyed, kinds
from keyset.readers.bibliographies import bibliography_records, is_web_of_science, web_of_science_row
from keyset.readers.cells import cell_text, column_key, shown, without_colours
from keyset.readers.files import stamp, unchanged
from keyset.readers.grids import Grid, NumberedRows, grids
from keyset.readers.header import find_header, is_blank
from keyset.readers.workbooks import UncomputedFormula

_RECORDS_THAT_NAME_COLUMNS = 1000
_NESTED = (dict, list, tuple)
_Reader = Callable[[Sequence[str | None], Counter[str] | None], NumberedRows]


@dataclass(frozen=True)
class Table:
    """Column names match whatever their case, spacing and punctuation. An empty file has no columns."""

    path: Path
    columns: Sequence[str]
    _read: _Reader
    unit: str = "line"
    separator: str | None = None
    _stamp: tuple[int, ...] | None = None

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
        with unchanged(self.path, self._stamp or stamp(self.path)):
            yield from self._read(names, skipped)

    def text(self, value: object, column: str, number: int) -> str:
        """A cell of a text column. The keys of an object would pass for words."""
        if isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, _NESTED) for item in value)):
            raise KeysetError(
                f"{self.where(number)}: {column!r} holds objects or nested lists, and not text or a list of texts. "
                "Save it as plain text, or choose another column with --text-column."
            )
        return without_colours(cell_text(value))

    def where(self, number: int) -> str:
        return f"{self.path}, {self.unit} {number}"


def open_table(path: Path, expected: Iterable[str], encoding: str | None = None, sheet: str | None = None) -> Table:
    """`expected` holds the column names that the caller knows: they find the header, its sheet and its separator."""
    if path.is_dir():
        raise KeysetError(f"{path} is a folder, and a table is needed here.")
    with unchanged(path, before := stamp(path)):
        return replace(_open(path, set(map(column_key, expected)), encoding, sheet), _stamp=before)


def _open(path: Path, known: set[str], encoding: str | None, sheet: str | None) -> Table:
    kind = kinds.kind(path)
    if kind in kinds.PARQUET:
        from keyset.readers.parquet import parquet_columns, parquet_records

        return _keyed_table(path, lambda keys: parquet_records(path, keys), "row", parquet_columns(path))
    if kind in kinds.FEEDS:
        return _keyed_table(path, lambda _: keyed.feed_records(path, encoding), "item")
    if kind in kinds.JSON:
        return _keyed_table(path, lambda _: keyed.json_records(path, encoding), "line")
    if kind in kinds.BIBLIOGRAPHIES:
        return _keyed_table(path, lambda _: bibliography_records(path, kind, encoding), "line")
    if kind in kinds.PROSE - kinds.PLAIN_TEXT:
        raise KeysetError(f"{path} is read as one document, with no columns. A table must be a file of rows.")
    header = find_header(path, grids(path, encoding, sheet), known)
    table = _grid_table(path, *header) if header else Table(path, [], lambda names, skipped: iter(()))
    return _web_of_science(table) if is_web_of_science(table.columns) else table


def _keyed_table(
    path: Path, records: Callable[[list[str]], keyed.NumberedRecords], unit: str, columns: list[str] | None = None
) -> Table:
    def read(names: Sequence[str | None], skipped: Counter[str] | None) -> NumberedRows:
        keys = [column_key(name) if name else None for name in names]
        for number, record in records([key for key in keys if key]):
            by_key: dict[str | None, Any] = {column_key(name): value for name, value in record.items()}
            yield number, [record.get(name or "", by_key.get(key)) for name, key in zip(names, keys, strict=True)]

    if columns is None:
        first = (record for _, record in islice(records([]), _RECORDS_THAT_NAME_COLUMNS))
        columns = list(
            {name: None for record in first for name, value in record.items() if not isinstance(value, dict)}
        )
    return Table(path, columns, read, unit)


def _web_of_science(table: Table) -> Table:
    def records(_: object) -> keyed.NumberedRecords:
        for number, cells in table.rows(table.columns):
            yield number, web_of_science_row(dict(zip(table.columns, cells, strict=True)))

    return _keyed_table(table.path, records, table.unit, list(web_of_science_row(dict.fromkeys(table.columns))))


def _grid_table(path: Path, grid: Grid, header_at: int) -> Table:
    header = [cell_text(cell).strip() for cell in grid.head[header_at]]
    keys = sorted(column_key(name) for name in header if name)
    longest = max(map(len, header)) + len('\ufeff"" ')

    def repeated_header(cells: Sequence[Any]) -> list[str] | None:
        """Joined exports repeat their header, perhaps with a byte-order mark or in another order."""
        first = cells[0] or (cells[1] if len(cells) > 1 else None)
        if not isinstance(first, str) or len(first) > longest or column_key(first) not in keys:
            return None
        theirs = [column_key(cell_text(cell)) for cell in cells]
        # In a table of one column, the word "text" may be a text.
        return theirs if sorted(filter(None, theirs)) == keys and (len(keys) > 1 or first[0] == "\ufeff") else None

    def read(names: Sequence[str | None], skipped: Counter[str] | None) -> NumberedRows:
        found = [table.find(name) if name else None for name in names]
        places = [header.index(name) if name else None for name in found]
        order, width = list(map(column_key, header)), len(header)
        for number, cells in islice(grid.rows(), header_at + 1, None):
            if is_blank(cells):
                continue
            if theirs := repeated_header(cells):
                if theirs != order:
                    places = [theirs.index(column_key(name)) if name else None for name in found]
                    order, width = theirs, len(theirs)
            elif grid.separator and len(cells) > width and not is_blank(cells[width:]):
                if skipped is None:
                    raise KeysetError(
                        f"{table.where(number)} has {len(cells)} cells, and the header has {width}. "
                        f"Put quotes around text that holds {grid.separator!r}."
                    )
                skipped["more cells than the header"] += 1
            else:
                values = [cells[at] if at is not None and at < len(cells) else None for at in places]
                if grid.sheet and (formulas := [each for each in values if isinstance(each, UncomputedFormula)]):
                    raise KeysetError(
                        f"{table.where(number)} has a formula whose result was never stored: {shown(formulas[0])}. "
                        "Open the workbook in a spreadsheet program and save it, or write the cell as text."
                    )
                yield number, values

    table = Table(path, [name for name in header if name], read, "line" if grid.separator else "row", grid.separator)
    return table
