"""The files of a report, by which one of the user's with the same name is told from keyset's own."""

import struct
from pathlib import Path

from keyset.corpus import folder as results
from keyset.corpus.pages import PAGE_OPENING
from keyset.trends.settings import Sources

TITLE = "# Keywords against searches"
FIGURES = {False: "all-keywords.png", True: "equal-budget.png"}
_FIGURE_PIXELS = 1210, 880
OPENINGS = {
    "report.md": TITLE.encode(),
    "briefing.html": PAGE_OPENING,
    "weekly.csv": b"week,method,nouk,",
    "queries.csv": b"week,query,weight,posts_with_its_words",
    "weeks.csv": b"week,status,posts,repeats,",
    **dict.fromkeys(FIGURES.values(), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", *_FIGURE_PIXELS)),
}


def check_folder(folder: Path, sources: Sources) -> None:
    results.check_folder(folder, OPENINGS, sources.files)


def holds_report(folder: Path) -> bool:
    """Whether there are scores or a briefing to lose."""
    weekly = folder / "weekly.csv"
    return (folder / "briefing.html").exists() or (weekly.exists() and len(weekly.read_bytes().splitlines()) > 1)
