"""A count of finished documents on standard error."""

import sys
import time
from typing import Self

_SECONDS_BETWEEN_REDRAWS = 0.2
_SECONDS_BETWEEN_LOG_LINES = 5


class DocumentProgress:
    """One line that is redrawn in a terminal, and a line now and then in a log. A run of one shard says nothing."""

    def __init__(self, label: str = "", *, hidden: bool = False) -> None:
        self._label, self._hidden = label, hidden
        self._redraws = sys.stderr.isatty()
        self._started = self._printed = time.monotonic()
        self._shards = self._documents = self._reused = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._shards > 1 or self._reused:
            self._print("\n")

    def add(self, documents: int, reused: bool) -> None:
        self._shards += 1
        self._documents += documents
        self._reused += documents if reused else 0
        pause = _SECONDS_BETWEEN_REDRAWS if self._redraws else _SECONDS_BETWEEN_LOG_LINES
        if self._shards == 2 or (self._shards > 2 and time.monotonic() - self._printed >= pause):
            self._print("\r" if self._redraws else "\n")

    def _print(self, end: str) -> None:
        self._printed = time.monotonic()
        line = f"{self._label}{self._documents:,} documents in {self._printed - self._started:,.0f} s"
        if self._reused:
            line += f", {self._reused:,} of them from an earlier run"
        if not self._hidden:
            print(line, end=end, file=sys.stderr, flush=True)
