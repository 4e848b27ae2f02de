"""Counts of keywords as Arrow batches, since a large week has millions. A stream of them is in order of keyword."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from keyset.trends.tables import COUNTS, read_batches, write_batches

Counts = Iterable[pa.RecordBatch]
_FILES_AT_ONCE = 16


def counted(rankings: Iterable[Iterable[str]], top: int | None, budget: int) -> pa.RecordBatch:
    """How many of the rankings, which hold no repeats, have each keyword within `top` and within `budget`."""
    keywords: list[str] = []
    bounds = [0]
    for ranking in rankings:
        keywords += ranking
        bounds.append(len(keywords))
    ranks = np.arange(len(keywords)) - np.repeat(bounds[:-1], np.diff(bounds)).astype(int)
    within = [(ranks < most).astype(float) for most in (top or np.inf, budget)]
    return _totals(pa.record_batch([pa.array(keywords, pa.string()), *within], schema=COUNTS.schema))


def merged(streams: Iterable[Counts]) -> Iterator[pa.RecordBatch]:
    """One row for each keyword, with only one batch of each stream in memory."""
    filled = [filter(len, stream) for stream in streams]
    heads = {stream: batch for stream in filled if (batch := next(stream, None))}
    while heads:
        # No stream has a keyword up to this one still to come.
        last = min(batch["keyword"][-1].as_py() for batch in heads.values())
        ready = []
        for stream, batch in list(heads.items()):
            end = bisect_right(batch["keyword"], last, key=lambda keyword: keyword.as_py())
            ready.append(batch[:end])
            if rest := batch[end:] or next(stream, None):
                heads[stream] = rest
            else:
                del heads[stream]
        yield _totals(pa.Table.from_batches(ready).combine_chunks().to_batches()[0])


def merge_files(parts: Sequence[Path], path: Path) -> None:
    """Many parts are merged in rounds, so that memory does not grow with their number."""
    if len(parts) <= _FILES_AT_ONCE:
        write_batches(COUNTS, path, merged(read_batches(COUNTS, part) for part in parts))
        return
    with TemporaryDirectory() as folder:
        fewer = {Path(folder, str(at)): parts[at : at + _FILES_AT_ONCE] for at in range(0, len(parts), _FILES_AT_ONCE)}
        for scratch, group in fewer.items():
            merge_files(group, scratch)
        merge_files(list(fewer), path)


def _totals(rows: pa.RecordBatch) -> pa.RecordBatch:
    if not rows:
        return rows
    rows = rows.take(pc.sort_indices(rows["keyword"]))
    keywords = rows["keyword"]
    changes = pc.not_equal(keywords[1:], keywords[:-1]).to_numpy(zero_copy_only=False)
    firsts = np.flatnonzero(np.append(True, changes))
    sums = [np.add.reduceat(column.to_numpy(), firsts) for column in rows.columns[1:]]
    return pa.record_batch([keywords.take(firsts), *sums], schema=rows.schema)
