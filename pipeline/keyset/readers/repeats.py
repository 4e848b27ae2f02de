"""Notice values that come twice, in more rows than memory holds."""

import sqlite3
from typing import Self

_BATCH = 5000


class Repeats:
    def __init__(self) -> None:
        # An empty name is a temporary file, which SQLite makes only when its small cache is full.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE seen (value)")
        self._waiting: list[tuple[str]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def add(self, value: str) -> None:
        self._waiting.append((value[:500],))
        if len(self._waiting) == _BATCH:
            self._store()

    def found(self) -> tuple[int, str]:
        """How many values came more than once, and the earliest of them."""
        self._store()
        repeated = "SELECT value, MIN(rowid) AS place FROM seen GROUP BY value HAVING COUNT(*) > 1"
        count, value, _ = self._database.execute(f"SELECT COUNT(*), value, MIN(place) FROM ({repeated})").fetchone()
        return count, value or ""

    def _store(self) -> None:
        self._database.executemany("INSERT INTO seen VALUES (?)", self._waiting)
        self._waiting.clear()
