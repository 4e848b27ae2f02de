"""Files whose rows are cells by position: delimited text and workbooks."""

import csv
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.files import MAX_ROW_CHARACTERS, bounded_lines, open_text

NumberedRows = Iterator[tuple[int, Sequence[Any]]]

ONE_COLUMN = "\x1f"
_SEPARATORS = (ONE_COLUMN, ",", ";", "\t", "|")
_HEAD_ROWS = 30
_HEAD_LINE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Grid:
    """One way to see a file as rows: a sheet, or its text split at one separator."""

    head: list[Sequence[Any]]
    rows: Callable[[], NumberedRows]
    separator: str | None = None
    sheet: str | None = None


def grids(path: Path, encoding: str | None, sheet: str | None = None) -> list[Grid]:
    """Every way to see the file. The caller knows which names to expect, so it chooses."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        with _workbook(path) as book:
            sheets = {each.title: partial(_sheet_rows, path, at) for at, each in enumerate(book.worksheets)}
        if sheet is not None:
            named = [name for name in sheets if name.strip().casefold() == sheet.strip().casefold()]
            if not named:
                raise KeysetError(f"{path} has no sheet {sheet!r}. Its sheets are {', '.join(map(repr, sheets))}.")
            sheets = {named[0]: sheets[named[0]]}
        return [
            Grid([cells for _, cells in islice(rows(), _HEAD_ROWS)], rows, sheet=name) for name, rows in sheets.items()
        ]
    csv.field_size_limit(MAX_ROW_CHARACTERS)
    with open_text(path, encoding, newline="") as text:
        lines = [line[:_HEAD_LINE_CHARACTERS] for line in islice(bounded_lines(text, path), _HEAD_ROWS)]
    return [
        Grid(
            list(csv.reader(lines, delimiter=separator, skipinitialspace=True)),
            partial(_text_rows, path, encoding, separator, _is_padded(lines, separator)),
            separator,
        )
        for separator in _SEPARATORS
    ]


def _is_padded(lines: Iterable[str], separator: str) -> bool:
    """Whether the file opens as `id, text` does. In other files a cell's opening space is text, and spans count it."""
    first = next((line for line in lines if separator in line), "")
    return 0 < first.count(separator + " ") >= first.rstrip().rstrip(separator).count(separator)


def _are_whole_rows(lines: Sequence[str], width: int) -> bool:
    """Whether a quote in one row's text has paired up with one in a later row's, such as an inch mark."""
    tabs = [line.count("\t") for line in lines]
    return len(lines) > 1 and tabs[0] == tabs[-1] >= max(1, width - 1) and set(tabs) <= {0, tabs[0]}


def _text_rows(path: Path, encoding: str | None, separator: str, padded: bool) -> NumberedRows:
    taken: list[str] = []

    def remembering(lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            taken.append(line)
            # The strict parser refuses a space between the last quote and the line's end.
            spaced = line.endswith(('" \n', '" \r\n')) and sum(each.count('"') for each in taken) % 2 == 0
            yield line.rstrip() + "\n" if spaced else line

    with open_text(path, encoding, newline="") as text:
        lines = bounded_lines(text, path)
        again: Iterator[str] = iter(())
        number = 1
        while True:
            source = remembering(chain(again, lines))
            try:
                for cells in csv.reader(source, delimiter=separator, skipinitialspace=padded, strict=True):
                    if separator == "\t" and _are_whole_rows(taken, len(cells)):
                        break
                    yield number, cells
                    number += len(taken)
                    taken.clear()
                else:
                    return
            except csv.Error as error:
                if separator not in ("\t", ONE_COLUMN):
                    raise KeysetError(
                        f"{path}, line {number}: the quotes of this row do not pair up ({error}). "
                        'Put the whole cell in quotes, and write each quote inside it as "".'
                    ) from None
            # Many programs write tab-separated text with no quoting, so this quote was part of the text.
            yield number, taken[0].rstrip("\r\n").split(separator)
            number += 1
            again = iter([*taken[1:], *again])
            taken.clear()


@contextmanager
def _workbook(path: Path) -> Iterator[Any]:
    import openpyxl

    with path.open("rb") as file:
        try:
            # It warns of styles and extensions that have no bearing on values.
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            with closing(book):
                yield book
        except Exception as error:  # A damaged workbook raises whatever its zip or XML parser does.
            raise KeysetError(f"{path} cannot be read as an Excel workbook: {error}") from error


def _sheet_rows(path: Path, number: int) -> NumberedRows:
    from openpyxl.utils.escape import unescape

    def value(cell: Any) -> Any:
        if isinstance(cell.value, str):
            return unescape(cell.value)
        # Excel keeps an id such as 007 as 7 with the format 000.
        if type(cell.value) is int and set(cell.number_format) == {"0"}:
            return str(cell.value).zfill(len(cell.number_format))
        return cell.value

    with _workbook(path) as book:
        sheet = book.worksheets[number]
        sheet.reset_dimensions()
        for row_number, row in enumerate(sheet.iter_rows(), 1):
            yield row_number, [value(cell) for cell in row]
