"""Documents from files, folders, standard input and tables."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keyset.errors import KeysetError
from keyset.readers import kinds
from keyset.readers.cells import cell_text, shown, without_colours
from keyset.readers.files import as_text, input_files, open_text, stamp, unchanged, warn
from keyset.readers.repeats import Repeats
from keyset.records import MAX_DOCUMENT_CHARACTERS, Document
from keyset.settings import Settings

if TYPE_CHECKING:
    from keyset.readers.table import Table

STANDARD_INPUT = Path("-")
_TABLES = kinds.TABLES | kinds.BIBLIOGRAPHIES
_BYTES_A_CHARACTER = 4


class DocumentOptions(Settings):
    """The columns are `text` and `id` unless named. Several text columns are joined by a blank line.

    The cells of `keep_columns` go into each document's `columns`, under the names as they are given here.
    """

    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    keep_columns: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None


def document_files(inputs: Sequence[Path]) -> list[Path]:
    """A folder gives its documents or its tables, never both."""
    files: list[Path] = []
    for path in inputs:
        if path == STANDARD_INPUT:
            files.append(path)
            continue
        endings = list(map(kinds.ending, input_files(path)))
        tables, prose = (sum(each in group for each in endings) for group in (_TABLES, kinds.PROSE))
        # A page or a Word file beside the tables is usually about them.
        only_tables = tables >= max(1, prose) and not (kinds.PLAIN_TEXT | {".pdf"}).intersection(endings)
        files += input_files(path, _TABLES if only_tables else kinds.PROSE)
    return files


def is_table(file: Path) -> bool:
    return kinds.kind(file) in _TABLES


def read_documents(files: Sequence[Path], options: DocumentOptions) -> Iterator[Document]:
    """Stream what `document_files` found. A file's id is its path; a row without an id gets its place in the table."""
    if files.count(STANDARD_INPUT) > 1:
        raise KeysetError("Standard input can be read only once, so give - only once.")
    if options.sheet and not kinds.WORKBOOKS.intersection(map(kinds.ending, files)):
        raise KeysetError("--sheet chooses a sheet of an .xlsx workbook, and no input is one.")
    with Repeats() as ids:
        for document in _documents(files, options):
            ids.add(document.id)
            yield document
        repeated, first = ids.found()
    if repeated:
        warn(f"{repeated:,} of the ids came more than once, such as {shown(first)}. Each row has its own result.")


def _documents(files: Sequence[Path], options: DocumentOptions) -> Iterator[Document]:
    # Excel saves tab-separated tables as .txt, and naming a column says that this is one.
    names_columns = bool(options.text_columns or options.id_column or options.keep_columns)
    all_tables = names_columns and not any(map(is_table, files))
    for file in files:
        if all_tables or is_table(file):
            from keyset.readers.table import open_table

            if not file.is_file():
                raise KeysetError(f"{file} is read as one document, with no columns. A table must be a file of rows.")
            table = open_table(file, expected_columns(options), options.encoding, options.sheet)
            prefix = f"{cell_text(str(file))}:" if len(files) > 1 else ""
            yield from (document for document, _ in table_documents(table, options, prefix=prefix))
        elif options.keep_columns:
            raise KeysetError(f"{_name(file)} is one document, so it has no column {options.keep_columns[0]!r}.")
        else:
            text = _whole_text(file, options.encoding)
            _check_length(text, _name(file))
            yield Document(cell_text(str(file)), without_colours(text))


def expected_columns(options: DocumentOptions) -> tuple[str, ...]:
    return *(options.text_columns or ["text"]), options.id_column or "id", *options.keep_columns


def blank_id(place: int) -> str:
    """The name of a row that lacks the id which others have. A bare number could be another row's id."""
    return f"row {place}"


def table_documents(
    table: "Table", options: DocumentOptions, *, also: str | None = None, prefix: str = ""
) -> Iterator[tuple[Document, Any]]:
    """Each row's document, with its value in the column `also`. An empty text is still a document."""
    id_name = options.id_column or "id"
    text_names = [table.require([name], "text", "--text-column") for name in options.text_columns or ["text"]]
    kept = {name: table.require([name]) for name in options.keep_columns}
    if options.id_column:
        table.require([id_name], "id", "--id-column")
    has_ids, any_text = bool(table.find(id_name)), False
    rows = table.rows([id_name, also, *kept.values(), *text_names])
    for place, (number, (id_cell, other, *cells)) in enumerate(rows, 1):
        key = cell_text(id_cell).strip() or prefix + (blank_id(place) if has_ids else str(place))
        columns = tuple(zip(kept, map(cell_text, cells), strict=False)) if kept else ()
        texts = map(table.text, cells[len(kept) :], text_names, repeat(number))
        document = Document(key, "\n\n".join(filter(None, texts)), columns=columns)
        if len(document.text) > MAX_DOCUMENT_CHARACTERS:
            _check_length(document.text, f"{table.where(number)} (id {shown(document.id)})")
        any_text = any_text or bool(document.text.strip())
        yield document, other
    if not any_text:
        warn(f"{table.path} has no text in {' or '.join(map(repr, text_names))}.")


def _name(file: Path) -> str:
    return "Standard input" if file == STANDARD_INPUT else str(file)


def _whole_text(file: Path, encoding: str | None) -> str:
    """No more is read than it takes to see that a text is too long."""
    if file != STANDARD_INPUT and file.is_file():
        with unchanged(file, stamp(file)):
            return _file_text(file, encoding)
    with nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else file.open("rb") as pipe:
        data = pipe.read(2 * _BYTES_A_CHARACTER * MAX_DOCUMENT_CHARACTERS)
    with as_text(io.BytesIO(data), _name(file), encoding) as text:
        return text.read(MAX_DOCUMENT_CHARACTERS + 1)


def _file_text(file: Path, encoding: str | None) -> str:
    kind = kinds.kind(file)
    if kind == ".pdf":
        from keyset.readers.pdf import pdf_text

        return pdf_text(file, MAX_DOCUMENT_CHARACTERS)
    if kind in kinds.SUBTITLES:
        from keyset.readers.subtitles import subtitle_text

        return subtitle_text(file, kind, encoding)
    if kind == ".docx" or kind in kinds.WEB_PAGES:
        from keyset.readers.pages import docx_text, html_text

        return docx_text(file) if kind == ".docx" else html_text(file, encoding)
    with open_text(file, encoding) as text:
        return text.read(MAX_DOCUMENT_CHARACTERS + 1)


def _check_length(text: str, name: str) -> None:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise KeysetError(f"{name} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters a document. Split it.")
