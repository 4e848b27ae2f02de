"""Write each document's keyphrases as they arrive: as a table for the eye, JSON Lines, CSV or Parquet."""

import csv
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TextIO

from keyset.records import Document, Keyphrase
from keyset.render.csv_text import safe_cell
from keyset.render.terminal import printable

Results = Iterable[tuple[Document, list[Keyphrase]]]

_ROW_GROUP_DOCUMENTS = 5000


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def write_table(results: Results, out: TextIO) -> None:
    for place, (document, phrases) in enumerate(results):
        lines = [f"{rank:>4}  {phrase.score:>8.3f}  {phrase.text}" for rank, phrase in enumerate(phrases, 1)]
        block = "\n".join([_one_line(document.id), *(lines or ["      no keyphrases"])])
        out.write(("\n" if place else "") + printable(block) + "\n")


def write_jsonl(results: Results, out: TextIO) -> None:
    for document, phrases in results:
        listed = [{"text": phrase.text, "score": phrase.score, "spans": phrase.spans} for phrase in phrases]
        line = json.dumps({"id": document.id, "keyphrases": listed}, ensure_ascii=False)
        # JSON allows these three unescaped, but many readers of lines break at them.
        for line_break in "\x85\u2028\u2029":
            line = line.replace(line_break, f"\\u{ord(line_break):04x}")
        out.write(line + "\n")


def write_csv(results: Results, out: TextIO) -> None:
    """One row a phrase. A document without phrases keeps a row, so that none goes missing."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["id", "rank", "keyphrase", "score", "spans"])
    for document, phrases in results:
        key = safe_cell(_one_line(document.id))
        rows = [
            [key, rank, safe_cell(phrase.text), phrase.score, json.dumps(phrase.spans)]
            for rank, phrase in enumerate(phrases, 1)
        ]
        writer.writerows(rows or [[key, "", "", "", ""]])


def write_parquet(results: Results, path: Path) -> None:
    """The format of the pipeline's predictions."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from keyset.tables import PREDICTIONS, prediction_row

    rows = (prediction_row(document.id, phrases) for document, phrases in results)
    with path.open("wb") as file, pq.ParquetWriter(file, PREDICTIONS.schema, compression="zstd") as writer:
        while group := list(islice(rows, _ROW_GROUP_DOCUMENTS)):
            writer.write_table(pa.Table.from_pylist(group, schema=PREDICTIONS.schema))
