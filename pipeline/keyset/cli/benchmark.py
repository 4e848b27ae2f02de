"""`keyset benchmark`."""

import importlib.util
import random
import sys
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from keyset.bulk.timing import Timing, time_method
from keyset.cli import extraction_options as shared
from keyset.cli.machine import describe_machine
from keyset.cli.speed_report import Measured, speed_report
from keyset.errors import KeysetError
from keyset.extractors.registry import method_type
from keyset.readers.documents import document_files, expected_columns, is_table, read_documents
from keyset.readers.labelled import KEYPHRASE_COLUMNS, LabelledOptions, read_labelled
from keyset.readers.table import open_table
from keyset.records import Document
from keyset.render.terminal import printable
from keyset.scoring.f1 import CUTOFFS, score

_PEER_LIBRARIES = {"keybert": "keybert", "yake": "yake", "rake": "rake_nltk"}


def benchmark(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...", help="Documents, timed apart for each input. A table with keyphrases gets F1 too."
        ),
    ],
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="NAME", help="Can be repeated.  [default: keyset, fast and installed peers]"),
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Time a seeded sample of N documents.")] = None,
    runs: Annotated[int, typer.Option(min=1, metavar="N", help="Times to run each method.")] = 1,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="Write speed.md and speed.png here.")] = None,
    text_columns: shared.TextColumns = None,
    device: shared.DeviceOption = shared.Device.cpu,
    encoding: shared.Encoding = None,
) -> None:
    """Time methods side by side, on the same documents and cores."""
    peers = [name for name, library in _PEER_LIBRARIES.items() if importlib.util.find_spec(library)]
    names = list(dict.fromkeys(methods or ["keyset", "fast", *peers]))
    for name in names:
        method_type(name)
    if output:
        output.mkdir(parents=True, exist_ok=True)
    options = LabelledOptions(text_columns=tuple(text_columns or ()), encoding=encoding)
    corpora = [(path, _documents(path, options)) for path in inputs]
    results = {}
    for path, documents in corpora:
        sample = random.Random(0).sample(documents, min(limit or len(documents), len(documents)))
        name = path.stem if [each.stem for each in inputs].count(path.stem) == 1 else str(path)
        title = f"{name}, {len(sample):,} of {len(documents):,} documents"
        results[title] = _measure(names, sample, runs, {"device": device.value})

    machine = describe_machine() + (", with a GPU" if device is shared.Device.cuda else "")
    print(printable(speed_report(results, machine, None)), end="")
    if output:
        from keyset.cli.speed_figure import draw_speed
        from keyset.storage import write_text

        if scored := {title: rows for title, rows in results.items() if rows[0].f1 is not None}:
            draw_speed(scored, output / "speed.png")
        write_text(output / "speed.md", speed_report(results, machine, "speed.png" if scored else None))


def _documents(path: Path, options: LabelledOptions) -> list[Document]:
    from keyset import tables

    files = document_files([path])
    if path.is_file() and is_table(path):
        table = open_table(path, expected_columns(options), options.encoding)
        if table.find(*KEYPHRASE_COLUMNS):
            return read_labelled(path, options)
        if path.suffix.lower() == ".parquet" and all(table.find(name) for name in tables.DOCUMENTS.columns):
            return tables.read_documents(path, "test") or tables.read_documents(path, "dev")
    if documents := [each for each in read_documents(files, options) if each.text.strip()]:
        return documents
    raise KeysetError(f"{path} holds no text to time.")


def _measure(names: list[str], documents: list[Document], runs: int, options: dict[str, Any]) -> list[Measured]:
    """The methods take turns, so that a machine that slows down or speeds up affects them alike."""
    texts, golds = [each.text for each in documents], [each.gold for each in documents]
    timings: dict[str, list[Timing]] = {name: [] for name in names}
    for run in range(runs):
        for name in names:
            print(f"Timing {name}, run {run + 1} of {runs}", file=sys.stderr)
            timings[name].append(time_method(name, options, texts))
    return [
        Measured.of(name, own, fmean(score(own[0].phrases, golds)[f"f1@{k}"] for k in CUTOFFS) if all(golds) else None)
        for name, own in timings.items()
    ]
