"""A table's cell as text or as a number, and a column's name however it was typed."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, time
from functools import lru_cache

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+(?:\{point}\d+)?") for mark, point in (",.", ".,")}


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """`Post Created`, `post_created` and `postCreated` are one column."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name.strip()


def cell_text(value: object) -> str:
    """Text stays as typed, `007` and `NA` included. Only a missing value is empty."""
    if isinstance(value, str):
        # JSON can hold half an emoji, which no UTF-8 output can.
        return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list):
        return "\n\n".join(map(cell_text, value))
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, dict) else str(value)


def without_colours(text: str) -> str:
    """A terminal's code would leave `32m` stuck to a word. Spaces take its place, so that spans still fit the input."""
    return _TERMINAL_CODE.sub(lambda found: " " * len(found[0]), text) if "\x1b" in text else text


def cell_phrase(value: object) -> str:
    """A query or a name, with accents composed and whitespace collapsed, so that equal ones compare equal."""
    return " ".join(unicodedata.normalize("NFC", cell_text(value)).replace("\0", "").split())


def cell_number(value: object, *, thousands: str = ",") -> float | None:
    """A finite number of zero or more, or None. `1,234` and `1.234` are grouped if their mark is in `thousands`."""
    text = "".join(unicodedata.normalize("NFKC", cell_text(value)).split()).replace("'", "")
    if isinstance(value, str):
        for mark, grouped in _GROUPED.items():
            if grouped.fullmatch(text) and (mark in thousands or len(re.findall("[.,]", text)) > 1):
                text = text.replace(mark, "")
                break
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def thousands_mark(values: Iterable[object]) -> str | None:
    """The mark that groups thousands in a column, if its numbers prove one: `0,640` shows that the comma does not."""
    proven = set()
    for value in values:
        if isinstance(value, str) and (marks := re.findall("[.,]", value)):
            number = cell_number(value, thousands=",")
            if number is not None and number == cell_number(value, thousands="."):
                proven.add(marks[0] if len(marks) > 1 else "." if marks[0] == "," else ",")
    return proven.pop() if len(proven) == 1 else None


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    text = cell_text(value).strip()
    return repr(text if len(text) <= 60 else text[:57] + "...")
