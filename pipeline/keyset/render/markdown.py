"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from keyset.render.terminal import printable
from keyset.scoring.intervals import Interval

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKUP = re.compile(r"[\\`*_\[\]|~$]|^[#=+-]|(?<=\w):(?=//)|(?<=\bwww)\.")


def escape(text: str) -> str:
    """Pass everything that came from a user's file through this."""
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())).translate(_ENTITIES))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Cells are Markdown already."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def with_interval(interval: Interval | Sequence[float], spec: str = ".1f") -> str:
    mean, low, high = interval
    return f"{mean:{spec}} ({low:{spec}} to {high:{spec}})"


def document(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block) + "\n"
