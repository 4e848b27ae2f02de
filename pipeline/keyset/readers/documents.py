"""Documents from text files, PDFs, folders, standard input and tables."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.cells import cell_text, shown
from keyset.readers.files import as_text, input_files, open_text, warn
from keyset.readers.pdf import pdf_text
from keyset.readers.table import TABLE_SUFFIXES, Table, open_table
from keyset.records import MAX_DOCUMENT_CHARACTERS, Document
from keyset.settings import Settings

STANDARD_INPUT = Path("-")
_PROSE_SUFFIXES = frozenset({".txt", ".text", ".md", ".markdown", ".rst", ".pdf"})
_OTHER_WORKBOOKS = frozenset({".xls", ".ods", ".numbers"})
_WORD_PROCESSORS = frozenset({".doc", ".docx", ".odt", ".rtf", ".pages"})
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
    """A folder gives its text, Markdown and PDF files, or its tables if it has none of those."""
    files: list[Path] = []
    for path in inputs:
        if path == STANDARD_INPUT:
            files.append(path)
            continue
        suffixes = {file.suffix.lower() for file in input_files(path)}
        only_tables = suffixes & TABLE_SUFFIXES and not suffixes & _PROSE_SUFFIXES
        files += input_files(path, TABLE_SUFFIXES if only_tables else _PROSE_SUFFIXES)
    return files


def read_documents(files: Sequence[Path], options: DocumentOptions) -> Iterator[Document]:
    """Stream what `document_files` found. A file's id is its path; a row without an id gets its place in the table."""
    has_table = any(file.suffix.lower() in TABLE_SUFFIXES for file in files)
    # Excel saves tab-separated tables as .txt, and naming a column says that this is one.
    all_tables = bool(options.text_columns or options.id_column or options.keep_columns) and not has_table
    if files.count(STANDARD_INPUT) > 1:
        raise KeysetError("Standard input can be read only once, so give - only once.")
    for file in files:
        if all_tables or file.suffix.lower() in TABLE_SUFFIXES | _OTHER_WORKBOOKS:
            if not file.is_file() or file.suffix.lower() == ".pdf":
                raise KeysetError(f"{file} is read as one document, with no columns. A table must be a file of rows.")
            table = open_table(file, expected_columns(options), options.encoding, options.sheet)
            prefix = f"{cell_text(str(file))}:" if len(files) > 1 else ""
            yield from (document for document, _ in table_documents(table, options, prefix=prefix))
        elif options.keep_columns:
            raise KeysetError(f"{_name(file)} is one document, so it has no column {options.keep_columns[0]!r}.")
        else:
            text = _whole_text(file, options.encoding)
            _check_length(text, _name(file))
            yield Document(cell_text(str(file)), text)


def expected_columns(options: DocumentOptions) -> tuple[str, ...]:
    return *(options.text_columns or ["text"]), options.id_column or "id", *options.keep_columns


def blank_id(place: int) -> str:
    """The name of a row that lacks the id which others have. A bare number could be another row's id."""
    return f"row {place}"


def table_documents(
    table: Table, options: DocumentOptions, *, also: str | None = None, prefix: str = ""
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
        texts = list(map(cell_text, cells))
        columns = tuple(zip(kept, texts, strict=False))
        document = Document(key, "\n\n".join(filter(None, texts[len(kept) :])), columns=columns)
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
    if file.suffix.lower() in _WORD_PROCESSORS:
        raise KeysetError(f"{file} is a word processor's file. Save it as plain text or PDF.")
    if file.suffix.lower() == ".pdf":
        return pdf_text(file, MAX_DOCUMENT_CHARACTERS)
    if file != STANDARD_INPUT and file.is_file():
        with open_text(file, encoding) as text:
            return text.read(MAX_DOCUMENT_CHARACTERS + 1)
    with nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else file.open("rb") as pipe:
        data = pipe.read(2 * _BYTES_A_CHARACTER * MAX_DOCUMENT_CHARACTERS)
    with as_text(io.BytesIO(data), _name(file), encoding) as text:
        return text.read(MAX_DOCUMENT_CHARACTERS + 1)


def _check_length(text: str, name: str) -> None:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise KeysetError(f"{name} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters a document. Split it.")
