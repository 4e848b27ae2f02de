"""Check what a program passes to `Extractor`, so that a slip gets a message and never a wrong result."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path

from keyset.errors import KeysetError
from keyset.records import MAX_DOCUMENT_CHARACTERS

Block = Iterable[str] | str | os.PathLike[str] | None

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def checked_count(value: object, name: str) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise KeysetError(f"{name} must be a whole number of at least 1, not {value!r}.")
    return int(value)


def checked_texts(texts: object) -> list[str]:
    checked = _strings([texts] if isinstance(texts, str) else texts, "texts")
    for at, text in enumerate(checked):
        if len(text) > MAX_DOCUMENT_CHARACTERS:
            raise KeysetError(
                f"texts[{at}] has {len(text):,} characters, and the limit is {MAX_DOCUMENT_CHARACTERS:,}. Split it."
            )
    # Tokenizers refuse these. The stand-in has the same length, so offsets hold.
    return [text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text) for text in checked]


def checked_top(top: object) -> int | None:
    """None stands for "auto"."""
    return None if isinstance(top, str) and top.lower() == "auto" else checked_count(top, "top")


def listed_phrases(phrases: Block, name: str) -> list[str]:
    """The phrases of a list, or of the file that a string names."""
    if not isinstance(phrases, str | os.PathLike):
        return [] if phrases is None else _strings(phrases, name)
    from keyset.readers.blocklist import read_block_list

    if not Path(phrases).is_file():
        raise KeysetError(f"{name}: there is no file {os.fspath(phrases)!r}. To name phrases, give them in a list.")
    return read_block_list(Path(phrases))


def _strings(values: object, name: str) -> list[str]:
    """A missing value, as pandas has for an empty cell, counts as an empty string."""
    # A dict or a DataFrame would be read by its keys.
    if not isinstance(values, Iterable) or isinstance(values, Mapping | bytes) or getattr(values, "ndim", 1) != 1:
        raise KeysetError(
            f"{name} must be a list or one column of strings, such as frame['text'], and not {type(values).__name__}."
        )
    strings = []
    for at, value in enumerate(values):
        if not isinstance(value, str) and not _is_missing(value):
            raise KeysetError(f"{name}[{at}] is {type(value).__name__}, not a string.")
        strings.append(value if isinstance(value, str) else "")
    return strings


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
