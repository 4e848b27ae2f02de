"""Find a user's files and open them as text."""

import codecs
import io
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from keyset.errors import KeysetError
from keyset.readers.kinds import ending, kind
from keyset.readers.packed import open_bytes

MAX_ROW_CHARACTERS = 50_000_000
# What English is saved in, likeliest first. Telling other code pages apart from a few accents is guesswork.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
_BLOCK_BYTES = 1 << 16
_REST_OF_CHARACTER = re.compile(rb"[\x80-\xbf]{0,3}")
_SYSTEM_FILES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


class InputWarning(UserWarning):
    """The input was read, but perhaps not as its owner meant."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def unchanged(path: Path, before: tuple[int, ...]) -> Iterator[None]:
    """A file that is rewritten under its reader seems to end early, or to be malformed."""

    def check() -> None:
        if not path.exists() or stamp(path) != before:
            raise KeysetError(f"{path} changed while it was being read. Run again once it is whole.") from None

    try:
        yield
    except KeysetError:
        check()
        raise
    check()


def input_files(path: Path, suffixes: Collection[str] | None = None) -> list[Path]:
    """A file, or a folder's files at any depth, sorted, without hidden ones. `suffixes` narrows a folder."""
    if not path.exists():
        raise KeysetError(f"{path} does not exist.")
    if not path.is_dir():
        kind(path)
        return [path]
    files = list(_walk(path))
    if suffixes is None:
        return files
    if others := [file for file in files if ending(file) not in suffixes]:
        warn(f"Left out {len(others):,} of the files in {path}, such as {others[0].name}: they are of another kind.")
    if len(others) == len(files):
        raise KeysetError(f"{path} holds no file that ends in {', '.join(sorted(suffixes))}.")
    return [file for file in files if ending(file) in suffixes]


def _walk(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(_SYSTEM_FILES):
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry)


def _sample(file: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, ending on a whole character."""
    while block := file.read(_BLOCK_BYTES):
        if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return block[:2] + b"  "
        if not block.isascii():
            return block + _REST_OF_CHARACTER.findall(file.read(3))[0]
    return b""


def _detect(file: BinaryIO, name: object) -> str:
    start = file.read(2048)
    file.seek(0)
    sample = _sample(file)
    file.seek(0)
    if not sample:
        return "utf_8"

    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    fits = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    encoding = min((fit.encoding for fit in fits), key=_ENCODINGS.index, default=None)
    declared = any_specified_encoding(start) if start.lstrip().startswith(b"<") else None
    if encoding in (None, "cp1252") and declared and not declared.startswith("utf"):
        # Web pages and feeds name their own, and by Latin-1 they mean its Windows superset.
        return "cp1252" if declared in ("latin_1", "ascii") else declared
    if encoding is None:
        raise KeysetError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. If it is text, give its --encoding.")
    if encoding == "cp1252":
        warn(f"{name} is not UTF-8, so it was read as Windows-1252. If letters look wrong, give its --encoding.")
    return encoding


@contextmanager
def as_text(file: BinaryIO, name: object, encoding: str | None, newline: str | None = None) -> Iterator[TextIO]:
    """Decode a seekable stream, without its byte-order mark."""
    chosen = encoding or _detect(file, name)
    try:
        text = io.TextIOWrapper(file, encoding=chosen, newline=newline)
    except LookupError:
        raise KeysetError(f"--encoding {encoding} is not a text encoding. Try utf-8, utf-16 or cp1252.") from None
    try:
        start = text.read(200)
        if start.count("\0") > max(2, len(start) // 5):
            raise KeysetError(f"{name} is not text, or is UTF-16 without a mark. If so, pass --encoding utf-16-le.")
        text.seek(0)
        if start.startswith("\ufeff"):
            text.read(1)
        yield text
    except UnicodeError as error:
        raise KeysetError(f"{name} is not all {chosen} ({error}). Give its --encoding, or save it as UTF-8.") from None


@contextmanager
def open_text(path: Path, encoding: str | None, newline: str | None = None) -> Iterator[TextIO]:
    with open_bytes(path) as file, as_text(file, path, encoding, newline) as text:
        yield text


def whole_text(path: Path, encoding: str | None, limit: int) -> str:
    with open_text(path, encoding) as text:
        content = text.read(limit + 1)
    if len(content) > limit:
        raise KeysetError(f"{path} is over the limit of {limit:,} characters for a file of its kind. Split it.")
    return content


def bounded_lines(text: TextIO, path: Path) -> Iterator[str]:
    number = 0
    while line := text.readline(MAX_ROW_CHARACTERS + 1):
        number += 1
        if len(line) > MAX_ROW_CHARACTERS:
            raise KeysetError(f"{path}, line {number} is over the limit of {MAX_ROW_CHARACTERS:,} characters a row.")
        yield line
