"""Find the header among a file's first rows, and with it the file's separator or sheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from keyset.readers.cells import cell_text, column_key, shown
from keyset.readers.files import warn
from keyset.readers.grids import Grid

_MAX_NAME_CHARACTERS = 200


def is_blank(cells: Sequence[Any]) -> bool:
    return not any(cell is not None and str(cell).strip() for cell in cells)


def find_header(path: Path, views: Sequence[Grid], known: set[str]) -> tuple[Grid, int] | None:
    """The best view, and its header's place. `known` holds the keys of the names that the caller expects."""
    choices = [(merit, at, grid) for grid in views for merit, at in _merits(grid, known)]
    if not choices:
        return None
    (hits, *_), at, grid = max(choices, key=lambda choice: choice[0])
    if others := dict.fromkeys(
        view.sheet for merit, _, view in choices if view.sheet != grid.sheet and merit[0] == hits
    ):
        warn(
            f"Only the sheet {shown(grid.sheet)} of {path} was read, and not {', '.join(map(shown, others))}. "
            "Choose another with --sheet."
        )
    return grid, at


def _merits(grid: Grid, known: set[str]) -> Iterator[tuple[tuple[int, ...], int]]:
    """How much each early row looks like the header: by the names it holds, then by being first, then by width."""
    blank = [*map(is_blank, grid.head), True]
    widest = 0
    for at, cells in enumerate(grid.head):
        if not (names := [name for cell in cells if (name := cell_text(cell).strip())]):
            continue
        hits = len(known.intersection(column_key(name) for name in names if len(name) < _MAX_NAME_CHARACTERS))
        is_set_apart = blank[at + 1] and at + 1 < len(grid.head)
        is_title = len(names) == 1 and (is_set_apart or (not hits and " " in names[0]))
        # Unsplit, `link,text` would pass for the one name `Link Text`. Split wrongly, `1,a|text` holds `text`.
        is_unsplit = (len(cells) == 1 or (at > 0 and hits == 1)) and any(mark in names[0] for mark in ",;\t|")
        has_values = any(name.isdigit() or name.count(" ") > 2 for name in names)
        if len(names) > widest:
            is_data = widest > 1 and hits == 1 and has_values
        else:
            # Under a row as wide as itself, a row is data that happens to say "text", unless more speaks for it.
            opens_a_block = len(names) > 1 and blank[at - 1] and not blank[at + 1]
            is_data = has_values or not (opens_a_block or hits > max(1, len(names) / 2))
        if not is_data:
            yield (0 if is_unsplit else hits, not is_title, -at, len(cells)), at
        is_note = (
            names[0].endswith(":") or names[0].startswith(("# ", "sep=")) or (is_title and (not at or is_set_apart))
        )
        if not is_note:
            # pandas leaves the first name of a header empty.
            widest = max(widest, len(names) + (len(names) > 1 and not cell_text(cells[0]).strip()))
