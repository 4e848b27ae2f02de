"""Write each document's keyphrases as they arrive: as a table for the eye, JSON Lines, CSV or Parquet."""

import csv
import json
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TextIO

from keyset.bulk.phrase_json import as_json
from keyset.readers.cells import column_key
from keyset.records import Document, Keyphrase
from keyset.render.csv_text import safe_cell
from keyset.render.terminal import printable

Results = Iterable[tuple[Document, list[Keyphrase]]]

_ROW_GROUP_DOCUMENTS = 5000
_OWN_NAMES = ("id", "rank", "keyphrase", "keyphrases", "predictions", "score", "spans")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")
# JSON allows these unescaped, but a terminal obeys them, or a reader of lines breaks at them.
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def output_names(names: Iterable[str], taken: Collection[str] = ()) -> list[str]:
    """What the output calls the input's columns. One that would pass for keyset's own gets `input_` before it."""
    used, chosen = {*_OWN_NAMES, *taken}, []
    for name in names:
        while column_key(name) in used:
            name = f"input_{name}"
        used.add(column_key(name))
        chosen.append(name)
    return chosen


def write_table(results: Results, out: TextIO) -> None:
    for place, (document, phrases) in enumerate(results):
        kept = [f"      {name}: {' '.join(cell.split())}" for name, cell in document.columns]
        lines = [f"{rank:>4}  {phrase.score:>8.3f}  {phrase.text}" for rank, phrase in enumerate(phrases, 1)]
        block = "\n".join([_one_line(document.id), *kept, *(lines or ["      no keyphrases"])])
        out.write(("\n" if place else "") + printable(block) + "\n")


def write_jsonl(results: Iterable[tuple[Document, str]], out: TextIO) -> None:
    """Each document comes with its phrases as JSON."""
    for document, phrases in results:
        kept = "".join([f", {as_json(name)}: {as_json(cell)}" for name, cell in document.columns])
        line = f'{{"id": {as_json(document.id)}, "keyphrases": {phrases}{kept}}}\n'
        if not line.isascii() or "\x7f" in line:
            line = _RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
        out.write(line)


def write_csv(results: Results, out: TextIO, columns: Sequence[str] = ()) -> None:
    """One row a phrase. A document without phrases keeps a row, so that none goes missing."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["id", "rank", "keyphrase", "score", "spans", *map(safe_cell, columns)])
    for document, phrases in results:
        key = safe_cell(_one_line(document.id))
        kept = [cell if _NUMBER.fullmatch(cell) else safe_cell(cell) for _, cell in document.columns]
        rows = [
            [key, rank, safe_cell(phrase.text), phrase.score, json.dumps(phrase.spans), *kept]
            for rank, phrase in enumerate(phrases, 1)
        ]
        writer.writerows(rows or [[key, "", "", "", "", *kept]])


def write_parquet(results: Results, path: Path, columns: Sequence[str] = ()) -> None:
    """The format of the pipeline's predictions, whose reader passes over further columns."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from keyset.tables import PREDICTIONS, prediction_row

    schema = pa.schema([*PREDICTIONS.schema, *((name, pa.string()) for name in columns)], PREDICTIONS.schema.metadata)
    rows = (prediction_row(document.id, phrases) | dict(document.columns) for document, phrases in results)
    with path.open("wb") as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _ROW_GROUP_DOCUMENTS)):
            writer.write_table(pa.Table.from_pylist(group, schema=schema))
