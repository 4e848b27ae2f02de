"""Keyphrases for a pandas frame, as a pandas frame."""

import threading
from collections.abc import Hashable
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import pandas as pd

from keyset.errors import KeysetError
from keyset.extractors.arguments import checked_texts
from keyset.records import Keyphrase

# Flat and fixed, so that Parquet, CSV and Dask take every frame alike, an empty one included.
_COLUMNS = {"rank": "int64", "keyphrase": "string", "score": "float64", "start": "Int64", "end": "Int64"}
# Dask's default scheduler calls one extractor from several threads, and a model is not safe between them.
_LOCKS: WeakKeyDictionary[Any, threading.Lock] = WeakKeyDictionary()


class _Extracts(Protocol):
    def extract(self, texts: list[str], top: Any) -> list[list[Keyphrase]]: ...


def extract_frame(extractor: _Extracts, frame: pd.DataFrame, text: Hashable | list[str], top: Any) -> pd.DataFrame:
    """A row for each phrase, under the index and with the other columns of the row that it came from.

    Several `text` columns are joined by a blank line. `start` and `end` give the phrase's first place in that text.
    """
    names = list(text) if isinstance(text, list) else [text]
    _check(frame, names)
    texts = ["\n\n".join(filter(None, cells)) for cells in zip(*(_texts(frame, name) for name in names), strict=True)]
    with _LOCKS.setdefault(extractor, threading.Lock()):
        results = extractor.extract(texts, top)
    rows = [
        (rank, phrase.text, phrase.score, *min(phrase.spans, default=(None, None)))
        for phrases in results
        for rank, phrase in enumerate(phrases, 1)
    ]
    found = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    sources = frame.drop(columns=names).take([at for at, phrases in enumerate(results) for _ in phrases])
    return sources.assign(**{name: found[name].array for name in _COLUMNS})


def _check(frame: object, names: list[Any]) -> None:
    if hasattr(frame, "map_partitions"):
        raise KeysetError("With a Dask frame, call frame.map_partitions(extractor.extract_frame, text=...).")
    if not isinstance(frame, pd.DataFrame):
        raise KeysetError(f"frame must be a pandas DataFrame, not {type(frame).__name__}. For texts, call extract.")
    columns = list(frame.columns)
    if not names or not all(isinstance(name, Hashable) for name in names):
        raise KeysetError("text must be the name of a column, or a list of such names.")
    for name in names:
        if columns.count(name) != 1:
            fault = "more than one" if name in columns else "no"
            raise KeysetError(f"The frame has {fault} column {name!r}. Name one of {columns} with text=.")
    if taken := [name for name in _COLUMNS if name in columns and name not in names]:
        raise KeysetError(
            f"The result needs the name {taken[0]!r}, which the frame already uses. "
            f"Rename yours first: frame.rename(columns={{{taken[0]!r}: 'own_{taken[0]}'}})."
        )


def _texts(frame: pd.DataFrame, name: Hashable) -> list[str]:
    try:
        return checked_texts(frame[name])
    except KeysetError as error:
        raise KeysetError(f"Column {name!r}: {error}") from error
