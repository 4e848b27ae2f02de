"""Keyword counts that another tool made: a table `date,keyword,count`."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from keyset.readers.cells import cell_number, cell_phrase, cell_text
from keyset.readers.files import input_files, warn
from keyset.readers.posts import DATE_COLUMNS, POST_SUFFIXES, PostOptions, date_column
from keyset.readers.repeats import Repeats
from keyset.readers.table import open_table
from keyset.readers.zones import time_zone

_KEYWORD_COLUMNS = ("keyword", "keyphrase", "phrase", "term")
_COUNT_COLUMNS = ("count", "frequency", "posts")


class KeywordCount(NamedTuple):
    day: date
    keyword: str
    count: int  # type: ignore[assignment]


def read_keywords(path: Path, options: PostOptions, skipped: Counter[str]) -> Iterator[KeywordCount]:
    """Stream a file or folder of counts. `day` is in `options.timezone`.

    A second copy of a file is skipped. A keyword that comes twice on a day may be two outlets' counts, so both stay.
    """
    copies: dict[bytes, Path] = {}
    with Repeats() as seen:
        for file in input_files(path, POST_SUFFIXES):
            with file.open("rb") as stream:
                original = copies.setdefault(hashlib.file_digest(stream, "sha256").digest(), file)
            if original != file:
                warn(f"{file} is a copy of {original.name}, and was left out.")
                skipped["copy of another file"] += 1
                continue
            yield from _counts(file, options, seen, skipped)
        repeated, first = seen.found()
    if repeated:
        warn(
            f"{path} has several counts for {repeated:,} of its keywords and dates, such as {first}. "
            "They were added up. If your exports overlap, remove the repeated rows."
        )


def _counts(file: Path, options: PostOptions, seen: Repeats, skipped: Counter[str]) -> Iterator[KeywordCount]:
    zone = time_zone(options.timezone)
    expected = (options.date_column or "week", *DATE_COLUMNS, *_KEYWORD_COLUMNS, *_COUNT_COLUMNS)
    table = open_table(file, expected, options.encoding, options.sheet)
    weekly = not options.date_column and not table.find(*DATE_COLUMNS) and table.find("week")
    date_name, dates = date_column(table, options.model_copy(update={"date_column": "week"}) if weekly else options)
    names = [date_name, table.require(_KEYWORD_COLUMNS, "keyword"), table.require(_COUNT_COLUMNS, "count")]
    for number, (when, phrase, amount) in table.rows(names, skipped):
        moment = dates.read(when, number, skipped)
        if moment is None:
            continue
        # A count is whole, so either mark before three digits groups thousands.
        keyword, count = cell_phrase(phrase), cell_number(amount, thousands=",.")
        if not keyword:
            skipped["no keyword"] += 1
        elif count is None or not count.is_integer() or count > 2**53:
            skipped["unreadable count"] += 1
        else:
            local = moment.astimezone(zone)
            seen.add(f"{keyword!r} on {cell_text(local.replace(tzinfo=None))}")
            yield KeywordCount(local.date(), keyword, int(count))
    dates.check_any_read()
