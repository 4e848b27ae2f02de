"""A newsroom's own equivalents, such as "Spurs" and "Tottenham"."""

import re
from pathlib import Path

from keyset.errors import KeysetError
from keyset.readers.cells import cell_phrase, cell_text, shown
from keyset.readers.files import bounded_lines, open_text
from keyset.readers.grids import grids

_BETWEEN_NAMES = re.compile(r"[,;\t|=]")
_HEADINGS = frozenset("alias aliases query name names term canonical equivalent equivalents synonym synonyms".split())
_MOST_NAMES = 50


def read_aliases(path: Path) -> list[list[str]]:
    """Each line or row lists names for one thing. A line that opens with `#` and a space is a comment."""
    if not path.is_file():
        raise KeysetError(f"There is no file of aliases at {path}.")
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        rows = [(number, "\t".join(map(cell_text, cells))) for number, cells in grids(path, None)[0].rows()]
    else:
        with open_text(path, None) as text:
            rows = list(enumerate(bounded_lines(text, path), 1))
    groups = []
    for number, line in rows:
        names = [name for part in _BETWEEN_NAMES.split(line) if (name := cell_phrase(part).strip('" '))]
        if not names or line.lstrip().startswith("# ") or {name.lower() for name in names} <= _HEADINGS:
            continue
        if len(names) == 1:
            raise KeysetError(
                f"{path}, line {number}: {shown(names[0])} has no alias. "
                "List the names of one thing on one line, as in: Spurs, Tottenham"
            )
        if len(names) > _MOST_NAMES:
            raise KeysetError(f"{path}, line {number}: the limit is {_MOST_NAMES} names for one thing.")
        groups.append(names)
    return groups
