"""Files whose rows are values by name: JSON, JSON Lines and RSS."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.files import MAX_ROW_CHARACTERS, bounded_lines, open_text, whole_text

NumberedRecords = Iterator[tuple[int, dict[str, Any]]]

# Numbers stay as they were typed, as in a CSV file.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
# A field that every post from CrowdTangle's API has, unless its owner dropped it.
CROWDTANGLE_MARK = "platformId"
_MAX_FEED_CHARACTERS = 20_000_000
_NOT_SPACE = re.compile(r"\S")


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """`{"account": {"name": ...}}` has the column `account.name`. The object stays, for a reader that wants text."""
    flat = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat.update(_flat(value, f"{prefix}{name}."))
        flat[prefix + name] = value
    return flat


def json_records(path: Path, encoding: str | None) -> NumberedRecords:
    """Objects one a line, in a list, or in a CrowdTangle response, each with the line where its value opens."""
    try:
        for line, value in _json_values(path, encoding):
            for record in value if isinstance(value, list) else [value]:
                if not isinstance(record, dict):
                    raise KeysetError(f'{path}, line {line}: a row must be an object, such as {{"text": "..."}}.')
                flat = _flat(record)
                posts = flat.get("result.posts")
                if isinstance(posts, list):
                    yield from (
                        (line, {CROWDTANGLE_MARK: None} | _flat(post)) for post in posts if isinstance(post, dict)
                    )
                else:
                    yield line, flat
    except RecursionError:
        raise KeysetError(f"{path} is nested too deeply to be a table.") from None


def _json_values(path: Path, encoding: str | None) -> Iterator[tuple[int, Any]]:
    with open_text(path, encoding) as text:
        started = False
        for number, line in enumerate(bounded_lines(text, path), 1):
            # Joined exports have a byte-order mark at the start of each.
            if not (line := line.lstrip("\ufeff")) or line.isspace():
                continue
            try:
                value = _JSON.decode(line)
            except json.JSONDecodeError as error:
                if started or error.pos < len(line.rstrip()):
                    raise KeysetError(f"{path}, line {number} is not JSON: {error.msg}.") from None
                yield from _indented_values(line + text.read(MAX_ROW_CHARACTERS), number, path)
                return
            started = True
            yield number, value


def _indented_values(text: str, line: int, path: Path) -> Iterator[tuple[int, Any]]:
    if len(text) > MAX_ROW_CHARACTERS:
        raise KeysetError(f"{path} is over the limit of {MAX_ROW_CHARACTERS:,} characters. Save it as JSON Lines.")
    first_line, start, end = line, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _JSON.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise KeysetError(f"{path}, line {first_line + error.lineno - 1} is not JSON: {error.msg}.") from None
        yield line, value


def feed_records(path: Path, encoding: str | None) -> NumberedRecords:
    """The items of an RSS feed. Names lose their namespace, which Google has changed over the years."""
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(whole_text(path, encoding, _MAX_FEED_CHARACTERS).lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise KeysetError(f"{path} cannot be read as an RSS feed: {error}") from None
    if root.find("{*}channel") is None:
        raise KeysetError(f"{path} is not an RSS feed: it has no channel.")
    for number, item in enumerate(root.iterfind(".//{*}item"), 1):
        yield number, {child.tag.rpartition("}")[2]: child.text for child in item}
