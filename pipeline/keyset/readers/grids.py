"""Files whose rows are cells by position: delimited text and workbooks."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.files import MAX_ROW_CHARACTERS, bounded_lines, open_text
from keyset.readers.kinds import WORKBOOKS, ending
from keyset.readers.workbooks import sheet_heads, sheet_rows

NumberedRows = Iterator[tuple[int, Sequence[Any]]]

ONE_COLUMN = "\x1f"
_SEPARATORS = (ONE_COLUMN, ",", ";", "\t", "|")
_HEAD_ROWS = 30
_HEAD_LINE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Grid:
    """One way to see a file as rows: a sheet, or its text split at one separator."""

    head: Sequence[Sequence[Any]]
    rows: Callable[[], NumberedRows]
    separator: str | None = None
    sheet: str | None = None


def grids(path: Path, encoding: str | None, sheet: str | None = None) -> list[Grid]:
    """Every way to see the file. The caller knows which names to expect, so it chooses."""
    if ending(path) in WORKBOOKS:
        heads = sheet_heads(path, _HEAD_ROWS)
        names = [name for name in heads if sheet is None or name.strip().casefold() == sheet.strip().casefold()]
        if sheet is not None and not names:
            raise KeysetError(f"{path} has no sheet {sheet!r}. Its sheets are {', '.join(map(repr, heads))}.")
        return [Grid(heads[name], partial(sheet_rows, path, name), sheet=name) for name in names]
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
    again: deque[str] = deque()

    def remembering(lines: Iterator[str]) -> Iterator[str]:
        quotes = size = 0
        while line := again.popleft() if again else next(lines, ""):
            quotes, size = (quotes + line.count('"'), size + len(line)) if taken else (line.count('"'), len(line))
            if size > MAX_ROW_CHARACTERS:
                raise KeysetError(
                    f"{path}, line {number} opens a row that is over the limit of {MAX_ROW_CHARACTERS:,} characters. "
                    "A closing quote may be missing."
                )
            taken.append(line)
            # The strict parser refuses a space between the last quote and the line's end.
            yield line.rstrip() + "\n" if quotes % 2 == 0 and line.endswith(('" \n', '" \r\n')) else line

    with open_text(path, encoding, newline="") as text:
        lines = bounded_lines(text, path)
        number = 1
        while True:
            source = remembering(lines)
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
            again.extendleft(reversed(taken[1:]))
            taken.clear()
