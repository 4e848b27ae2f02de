"""`keyset topics`."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from keyset.bulk.extraction import extract_stream
from keyset.cli import extraction_options as shared
from keyset.cli.document_progress import DocumentProgress
from keyset.errors import KeysetError
from keyset.extractors.registry import METHODS
from keyset.readers.documents import DocumentOptions, document_files, read_documents
from keyset.records import Document
from keyset.render.terminal import printable

_TOPICS_PRINTED = 10


def topics(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Whatever `keyset extract` reads.")],
    output: Annotated[Path, typer.Option(metavar="DIR", help="For topics.html, topics.csv and documents.csv.")],
    by: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Compare groups: years, dates or categories. Adds groups.csv.")
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(METHODS)}.")] = "keyset",
    top: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Keyphrases from each document.")] = 10,
    most: Annotated[int, typer.Option("--topics", min=1, metavar="N", help="Most topics to list.")] = 500,
    text_columns: shared.TextColumns = None,
    id_column: shared.IdColumn = None,
    block: shared.Block = None,
    language: shared.Language = "auto",
    weights: shared.Weights = None,
    device: shared.DeviceOption = shared.Device.cpu,
    model: shared.Model = None,
    assignments: shared.Assignments = None,
    jobs: shared.Jobs = None,
    sheet: shared.Sheet = None,
    encoding: shared.Encoding = None,
) -> None:
    """Find what a pile of documents is about, and what changes between its groups or years."""
    from keyset.corpus.discovery import discover
    from keyset.corpus.folder import check_folder
    from keyset.corpus.groups import Labels
    from keyset.corpus.report import OPENINGS, write_topics
    from keyset.corpus.spool import Spool, scratch_database

    settings = shared.method_settings([method], model, assignments, weights)[method]
    recipe = shared.recipe_of(method, top, settings, block, device, language=language)
    files = document_files(inputs)
    check_folder(output, OPENINGS, [*inputs, *files, *(block or ())])
    options = DocumentOptions(
        text_columns=tuple(text_columns or ()),
        id_column=id_column,
        keep_columns=(by,) if by else (),
        sheet=sheet,
        encoding=encoding,
    )
    labels = Labels()

    def documents() -> Iterator[Document]:
        for document in read_documents(files, options):
            labels.add(document.columns[0][1] if by else "")
            yield document

    with scratch_database() as database, _resuming(output) as shards:
        spool = Spool(database)
        with DocumentProgress() as progress:
            stream = extract_stream(documents(), recipe, jobs=jobs, shard_folder=shards, on_shard=progress.add)
            with closing(stream):
                corpus = discover(stream, spool, language=recipe.language, most=most, block=recipe.block)
        if not corpus.topics:
            raise KeysetError(f"No topic was found: none of the {corpus.size:,} documents has a keyphrase.")
        write_topics(corpus, spool, labels.groups(by) if by else None, output)
    leading = "; ".join(f"{topic.name} ({len(topic.documents):,})" for topic in corpus.topics[:_TOPICS_PRINTED])
    print(printable(f"Leading topics, with their documents: {leading}"), file=sys.stderr)
    print(output / "topics.html")


@contextmanager
def _resuming(output: Path) -> Iterator[Path]:
    """A folder for finished shards. It stays after a failure if it holds any, so that the same command goes on."""
    is_new, shards = not output.exists(), output / ".topics.unfinished"
    shards.mkdir(parents=True, exist_ok=True)
    try:
        yield shards
        shutil.rmtree(shards, ignore_errors=True)
    finally:
        with suppress(OSError):  # only an empty folder can be removed
            shards.rmdir()
            if is_new:
                output.rmdir()
