"""A file of phrases to block."""

import re
from pathlib import Path

from keyset.readers.cells import cell_phrase, cell_text
from keyset.readers.files import bounded_lines, open_text
from keyset.readers.kinds import WORKBOOKS, kind

# No keyphrase holds these marks, except within a number.
_BETWEEN_PHRASES = re.compile(r"[;\t]|,(?!\d)|(?<!\d),")


def read_block_list(path: Path, encoding: str | None = None) -> list[str]:
    """Phrases on lines, in cells or between commas. A line that opens with `# ` is a comment."""
    if kind(path) in WORKBOOKS | {".csv", ".tsv"}:
        from keyset.readers.grids import grids

        views = grids(path, encoding)
        if views[0].separator:
            views = [max(views, key=lambda view: sum(map(len, view.head)))]
        entries = [cell for view in views for _, cells in view.rows() for cell in cells]
    else:
        with open_text(path, encoding) as text:
            entries = list(bounded_lines(text, path))
    lines = (line for entry in entries if not (line := cell_text(entry)).lstrip().startswith("# "))
    return [phrase for line in lines for part in _BETWEEN_PHRASES.split(line) if (phrase := cell_phrase(part))]
