"""A file of phrases to block."""

from pathlib import Path

from keyset.readers.cells import cell_phrase
from keyset.readers.files import bounded_lines, open_text
from keyset.readers.grids import grids


def read_block_list(path: Path, encoding: str | None = None) -> list[str]:
    """One phrase a line, or one a cell in a CSV, TSV or Excel file. A line that opens with `# ` is a comment."""
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        views = grids(path, encoding)
        if views[0].separator:
            views = [max(views, key=lambda view: sum(map(len, view.head)))]
        entries = [cell for view in views for _, cells in view.rows() for cell in cells]
    else:
        with open_text(path, encoding) as text:
            entries = list(bounded_lines(text, path))
    return [phrase for phrase in map(cell_phrase, entries) if phrase and not phrase.startswith("# ")]
