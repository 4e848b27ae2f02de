"""Compressed files, which may hold far more than their size suggests."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from keyset.errors import KeysetError

# Real tables and documents shrink to a fifth or a tenth. Any file may unpack to the first of these.
ALWAYS_ALLOWED_BYTES = 50_000_000
MAX_RATIO = 100
_GZIP_MARK = b"\x1f\x8b"


def allowed_bytes(path: Path) -> int:
    return max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * path.stat().st_size)


def too_packed(path: Path) -> KeysetError:
    return KeysetError(
        f"{path} unpacks to over {ALWAYS_ALLOWED_BYTES // 10**6} MB and over {MAX_RATIO} times its own size, "
        "which is past the limit. If it really holds that much, save it uncompressed, as CSV or JSON Lines."
    )


def xml_bytes(file: BinaryIO) -> int:
    """What an Office file's parts unpack to, less its pictures."""
    with zipfile.ZipFile(file) as archive:
        parts = archive.infolist()
    return sum(part.file_size for part in parts if not {"media", "embeddings"} & set(part.filename.split("/")))


class _BoundedGzip(gzip.GzipFile):
    def __init__(self, file: BinaryIO, path: Path) -> None:
        super().__init__(fileobj=file)
        self._path, self._allowed = path, allowed_bytes(path)

    def read(self, size: int | None = -1) -> bytes:
        return self._checked(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def _checked(self, data: bytes) -> bytes:
        if self.tell() > self._allowed:
            raise too_packed(self._path)
        return data


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Gzip is known by its content, since a download may be unpacked and keep its name, or the reverse."""
    with path.open("rb") as file:
        if not file.peek(2).startswith(_GZIP_MARK):
            yield file
            return
        try:
            with _BoundedGzip(file, path) as unpacked:
                yield cast(BinaryIO, unpacked)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise KeysetError(f"{path} is a damaged or incomplete gzip file: {error}.") from None
