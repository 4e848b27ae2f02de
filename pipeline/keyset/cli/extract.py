"""`keyset extract`."""

import sys
from collections.abc import Iterable
from contextlib import closing, nullcontext
from dataclasses import replace
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from keyset.bulk.extraction import LANGUAGE_COLUMN, json_stream
from keyset.bulk.formats import output_names, write_csv, write_jsonl, write_parquet, write_table
from keyset.bulk.highlights import is_highlights_page, write_html
from keyset.bulk.output import check_output, drafting, output_path
from keyset.bulk.phrase_json import phrases_from_json
from keyset.cli import extraction_options as shared
from keyset.cli.document_progress import DocumentProgress
from keyset.errors import KeysetError
from keyset.extractors.registry import METHODS
from keyset.readers.documents import DocumentOptions, document_files, read_documents
from keyset.records import Document


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    parquet = "parquet"
    html = "html"


_BY_SUFFIX = {f".{each}": each for each in Format} | {".ndjson": Format.jsonl, ".htm": Format.html}
# Other programs would fail to open the plain table under these names.
_UNWRITTEN_SUFFIXES = (".json", ".tsv", ".xlsx", ".xls", ".pdf", ".gz")


def extract(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...",
            help="Text, PDF, Word, HTML or subtitle files; tables; bibliographies; folders; - for standard input.",
        ),
    ],
    method: Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(METHODS)}.")] = "keyset",
    top: shared.Top = "10",
    form: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="[default: by --output's ending, or table]")
    ] = None,
    output_name: Annotated[
        str | None,
        typer.Option("--output", metavar="FILE", help="Write here. An interrupted run resumes when it is repeated."),
    ] = None,
    text_columns: shared.TextColumns = None,
    id_column: shared.IdColumn = None,
    keep_columns: Annotated[
        list[str] | None,
        typer.Option("--keep-column", metavar="NAME", help="A table's column to copy to the output. Can be repeated."),
    ] = None,
    sheet: shared.Sheet = None,
    language: shared.Language = "auto",
    show_language: Annotated[
        bool, typer.Option("--show-language", help="Put each document's language in the output.")
    ] = False,
    vocabulary: shared.Vocabulary = None,
    weights: shared.Weights = None,
    block: shared.Block = None,
    device: shared.DeviceOption = shared.Device.cpu,
    model: shared.Model = None,
    assignments: shared.Assignments = None,
    jobs: shared.Jobs = None,
    encoding: shared.Encoding = None,
) -> None:
    """Print each document's keyphrases, best first."""
    output = output_path(output_name)
    form = form or _format_of(output)
    if form is Format.parquet and output is None:
        raise KeysetError("Parquet is not text, so --format parquet needs --output FILE.")
    settings = shared.method_settings([method], model, assignments, weights)[method]
    recipe = shared.recipe_of(
        method, shared.top_of(top), settings, block, device, language=language, vocabulary=vocabulary
    )
    recipe = replace(recipe, show_language=show_language)
    files = document_files(inputs)
    if output:
        # An earlier run may have written its page into the folder that is being read.
        if output not in inputs and output.is_file() and is_highlights_page(output):
            files = [file for file in files if file.resolve() != output.resolve()]
        check_output(output, [*files, *(block or ()), *(vocabulary or ())])
    options = DocumentOptions(
        text_columns=tuple(text_columns or ()),
        id_column=id_column,
        keep_columns=tuple(dict.fromkeys(keep_columns or ())),
        sheet=sheet,
        encoding=encoding,
    )
    added = [LANGUAGE_COLUMN] if show_language else []
    columns = output_names(options.keep_columns, added)
    documents = read_documents(files, options)
    if tuple(columns) != options.keep_columns:
        documents = (_renamed(document, columns) for document in documents)

    with (
        drafting(output) if output else nullcontext() as draft,
        # Results that scroll past are progress enough, and a redrawn line would garble them.
        DocumentProgress(hidden=output is None and sys.stdout.isatty()) as progress,
    ):
        folder = draft.shards if draft else None
        stream = json_stream(documents, recipe, jobs=jobs, shard_folder=folder, on_shard=progress.add)
        with closing(stream):
            # Nothing is written, not even a header, until the input and the model have proved usable.
            first = list(islice(stream, 1))
            _write(chain(first, stream), form, [*columns, *added], draft.path if draft else None)


def _format_of(output: Path | None) -> Format:
    suffix = output.suffix.lower() if output else ""
    if suffix in _UNWRITTEN_SUFFIXES:
        raise KeysetError(f"keyset writes no {suffix} files. Name the output .jsonl, .csv, .parquet or .html.")
    return _BY_SUFFIX.get(suffix, Format.table)


def _renamed(document: Document, names: list[str]) -> Document:
    return replace(document, columns=tuple(zip(names, dict(document.columns).values(), strict=True)))


def _write(as_json: Iterable[tuple[Document, str]], form: Format, columns: list[str], path: Path | None) -> None:
    results = ((document, phrases_from_json(phrases)) for document, phrases in as_json)
    if path and form is Format.parquet:
        write_parquet(results, path, columns)
        return
    # Appending leaves alone what a shell has already sent to a descriptor such as /dev/fd/3. A draft starts empty.
    with path.open("a", encoding="utf-8", newline="") if path else nullcontext(sys.stdout) as out:
        match form:
            case Format.jsonl:
                write_jsonl(as_json, out)
            case Format.csv:
                write_csv(results, out, columns)
            case Format.html:
                write_html(results, out)
            case Format.table:
                write_table(results, out)
