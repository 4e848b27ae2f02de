"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.packed import allowed_bytes, too_packed, xml_bytes

_MAX_ROWS = 1_048_576  # Excel's own limit


class UncomputedFormula(str):
    """A program wrote the formula, and no spreadsheet has yet stored its result."""


def sheet_heads(path: Path, rows: int) -> dict[str, list[list[Any]]]:
    with _workbook(path) as book:
        return {sheet.title: list(islice(_values(path, book, sheet.title), rows)) for sheet in book.worksheets}


def sheet_rows(path: Path, sheet: str) -> Iterator[tuple[int, list[Any]]]:
    with _workbook(path) as book:
        yield from enumerate(_values(path, book, sheet), 1)


@contextmanager
def _workbook(path: Path, *, results: bool = False) -> Iterator[Any]:
    import openpyxl

    with path.open("rb") as file:
        try:
            if xml_bytes(file) > allowed_bytes(path):
                raise too_packed(path)
            # It warns of styles and extensions that have no bearing on values.
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
            with closing(book):
                yield book
        except (KeysetError, MemoryError):
            raise
        except Exception as error:  # A damaged workbook raises whatever its zip or XML parser does.
            raise KeysetError(f"{path} cannot be read as an Excel workbook: {error}") from error


def _cells(book: Any, sheet: str) -> Iterator[tuple[Any, ...]]:
    book[sheet].reset_dimensions()
    return iter(book[sheet].iter_rows())


def _values(path: Path, book: Any, sheet: str) -> Iterator[list[Any]]:
    """openpyxl gives formulas or their results, never both. So from the first formula on, it reads the sheet twice."""
    from openpyxl.utils.escape import unescape

    def value(typed: Any, cell: Any) -> Any:
        if isinstance(cell.value, str):
            return unescape(cell.value)
        if cell.value is None and typed.data_type == "f" and cell.data_type == "n":
            return UncomputedFormula(typed.value)
        # Excel keeps an id such as 007 as 7 with the format 000.
        if type(cell.value) is int and set(cell.number_format) == {"0"}:
            return str(cell.value).zfill(len(cell.number_format))
        return cell.value

    with ExitStack() as stack:
        results = None
        for at, row in enumerate(_cells(book, sheet)):
            if at == _MAX_ROWS:
                raise KeysetError(f"{path} has a row past Excel's last, {_MAX_ROWS:,}, so it is damaged.")
            if results is None and any(cell.data_type == "f" for cell in row):
                results = islice(_cells(stack.enter_context(_workbook(path, results=True)), sheet), at, None)
            yield list(map(value, row, row if results is None else next(results)))
