"""A corpus on disk, to be read again after its keyphrases are known."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from keyset.errors import KeysetError


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """SQLite sorts on disk. A database with no name is deleted even if its process is killed."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA temp_store = FILE; PRAGMA cache_size = -16000")
            yield database
    except sqlite3.OperationalError as error:
        raise KeysetError(f"Sorting on disk failed: {error}. Point TMPDIR at a folder with more room.") from error


def storable(text: str) -> str:
    """JSON can hold half of an emoji, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()


class Spool:
    """Documents are numbered from 0, in the order in which they come."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self.size = database, 0
        database.execute("CREATE TABLE documents (number INTEGER PRIMARY KEY, id, text)")

    def add(self, name: str, text: str) -> None:
        self._database.execute("INSERT INTO documents VALUES (?, ?, ?)", (self.size, storable(name), storable(text)))
        self.size += 1

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return self._database.execute("SELECT id, text FROM documents ORDER BY number")

    def __getitem__(self, number: int) -> tuple[str, str]:
        return self._database.execute("SELECT id, text FROM documents WHERE number = ?", [int(number)]).fetchone()
