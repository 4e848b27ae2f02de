"""News posts, from CrowdTangle, the Meta Content Library or any table with a date and a text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from keyset.errors import KeysetError
from keyset.readers.cells import cell_phrase, cell_text
from keyset.readers.dates import DateColumn, DateOrder
from keyset.readers.files import input_files
from keyset.readers.hourly import HOURLY_COLUMNS, hourly_lists, is_hourly
from keyset.readers.keyed import CROWDTANGLE_MARK
from keyset.readers.kinds import TABLES
from keyset.readers.table import Table, open_table
from keyset.readers.zones import time_zone
from keyset.records import MAX_DOCUMENT_CHARACTERS, Post
from keyset.settings import Settings

POST_SUFFIXES = TABLES | {".txt"}
DATE_COLUMNS = (
    *("Post Created", "Created", "creation_time", "date", "published", "pubDate", "published_at", "created_at"),
    *("datetime", "timestamp", "Post Created Date", "day"),
)
# Every one of these that a file has is part of the post, in this order.
_TEXT_COLUMNS = (
    *("Message", "Link Text", "title", "headline", "text", "link_attachment.name"),
    *("Description", "link_attachment.description", "summary", "body", "content", "Image Text"),
)
_OUTLET_COLUMNS = ("Page Name", "Group Name", "Account", "account.name", "post_owner.name", "outlet", "source")
# A post takes the first of these that its row fills. The article's address comes before the post's own.
_HEADLINE_COLUMNS = ("Link Text", "title", "headline", "link_attachment.name")
_LINK_COLUMNS = (
    *("Final Link", "link", "link_attachment.link", "link_attachment.url"),
    *("url", "postUrl", "permalink", "webUrl", "mcl_url", "guid"),
)

_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_EXPANDED_LINK = re.compile(r":=:\S*")
# The Guardian sets its label apart with two spaces. With one, as in "Live TV blunder", the word is the headline's.
_LIVE_LABEL = re.compile(r"^\s*Live\s{2,}")


class PostOptions(Settings):
    """`timezone` is for times that name none. The columns and `date_order` are found in the file unless given."""

    timezone: str = "UTC"
    date_column: str | None = None
    text_columns: tuple[str, ...] = ()
    outlet_column: str | None = None
    date_order: DateOrder | None = None
    sheet: str | None = None
    encoding: str | None = None


def read_posts(path: Path, options: PostOptions, skipped: Counter[str]) -> Iterator[Post]:
    """Stream the posts of a file or folder, repeats included. Rows that give none are counted in `skipped`."""
    chosen = filter(None, (options.date_column, options.outlet_column, *options.text_columns))
    expected = (*chosen, *DATE_COLUMNS, *_TEXT_COLUMNS, *_OUTLET_COLUMNS, *HOURLY_COLUMNS)
    for file in input_files(path, POST_SUFFIXES):
        table = open_table(file, expected, options.encoding, options.sheet)
        if not table.columns and file != path:
            skipped["empty file"] += 1
        elif is_hourly(table) and not options.text_columns:
            yield from _hourly_posts(table, options, skipped)
        else:
            yield from _table_posts(table, options, skipped)


def date_column(table: Table, options: PostOptions) -> tuple[str, DateColumn]:
    name = table.require([options.date_column] if options.date_column else DATE_COLUMNS, "date", "--date-column")
    # CrowdTangle's API gives its times in UTC without saying so.
    zone = "UTC" if table.find(CROWDTANGLE_MARK) and name in ("date", "updated") else options.timezone
    return name, DateColumn(table, name, time_zone(zone), options.date_order)


def _table_posts(table: Table, options: PostOptions, skipped: Counter[str]) -> Iterator[Post]:
    text_names = [table.require([name], "text", "--text-column") for name in options.text_columns]
    if not text_names:
        table.require(_TEXT_COLUMNS, "text", "--text-column")
        # JSON may bring a field for the first time far into the file.
        text_names = [name for name in _TEXT_COLUMNS if table.find(name) or not table.separator]
    date_name, dates = date_column(table, options)
    outlet_name = table.find(*_OUTLET_COLUMNS)
    if options.outlet_column:
        outlet_name = table.require([options.outlet_column], "outlet", "--outlet-column")

    names = [date_name, outlet_name, *_HEADLINE_COLUMNS, *_LINK_COLUMNS, *text_names]
    first_link, first_text = 2 + len(_HEADLINE_COLUMNS), len(names) - len(text_names)
    for number, cells in table.rows(names, skipped):
        when, outlet, headlines, links = cells[0], cells[1], cells[2:first_link], cells[first_link:first_text]
        published = dates.read(when, number, skipped)
        if published is None:
            continue
        fields = (
            table.text(cell, name, number)
            for name, cell in zip(text_names, cells[first_text:], strict=True)
            # An object that was never a column, such as a `content` beside the `text`, is not part of the post.
            if cell and (not isinstance(cell, dict) or table.find(name))
        )
        parts = (_EXPANDED_LINK.sub("", field).replace("\r\n", "\n").strip() for field in fields)
        text = _LIVE_LABEL.sub("", "\n\n".join(dict.fromkeys(filter(None, parts))))
        if len(text) > MAX_DOCUMENT_CHARACTERS:
            raise KeysetError(f"{table.where(number)} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters.")
        if text:
            headline, link = _headline(headlines) if any(headlines) else "", _link(links) if any(links) else ""
            yield Post(published, text, cell_phrase(outlet), headline, link)
        else:
            skipped["no text"] += 1
    dates.check_any_read()


def _headline(cells: Sequence[object]) -> str:
    headlines = (
        cell_phrase(_LIVE_LABEL.sub("", _EXPANDED_LINK.sub("", cell_text(cell))))
        for cell in cells
        if cell and not isinstance(cell, dict)
    )
    return next(filter(None, headlines), "")


def _link(cells: Sequence[object]) -> str:
    """Only a web address, since a report makes it a link to click."""
    links = (cell_text(cell).rpartition(":=:")[2].strip() for cell in cells if cell)
    return next(filter(_WEB_ADDRESS.fullmatch, links), "")


def _hourly_posts(table: Table, options: PostOptions, skipped: Counter[str]) -> Iterator[Post]:
    """A headline stays on the list for hours. It is given once for each day, at its first hour."""
    zone = options.timezone if "timezone" in options.model_fields_set else None
    week_zone = time_zone(options.timezone)
    today = None
    seen: set[tuple[str, str]] = set()
    for moment, source, by_rank in hourly_lists(table, zone, options.date_order, skipped):
        # Weeks may be cut at either zone's midnight, and a headline that spans it belongs to both.
        if (days := (moment.date(), moment.astimezone(week_zone).date())) != today:
            today, seen = days, set()
        for headline in by_rank.values():
            if (source, headline) not in seen:
                seen.add((source, headline))
                text = _LIVE_LABEL.sub("", headline).strip()
                yield Post(moment, text, source.removesuffix(" most viewed"), cell_phrase(text))
