"""The folder of a report, in which nothing of the user's may be replaced."""

from pathlib import Path

from keyset.errors import KeysetError
from keyset.trends.settings import Sources

TITLE = "# Keywords against searches"
# How each file opens if keyset wrote it.
_OPENINGS = {
    "report.md": TITLE,
    "weekly.csv": "week,method,nouk,",
    "queries.csv": "week,query,weight,posts_with_its_words",
    "weeks.csv": "week,status,posts,repeats,",
}


def check_folder(folder: Path, sources: Sources) -> None:
    if folder.exists() and not folder.is_dir():
        raise KeysetError(f"{folder} is a file, and the report needs a folder.")
    inputs = [*sources.posts, *sources.searches, *filter(None, [sources.keywords])]
    for path in inputs:
        if folder.resolve().is_relative_to(path.resolve()):
            raise KeysetError(f"{folder} lies in {path}, so a later run would read it as input. Choose another folder.")
    for name, opening in _OPENINGS.items():
        if not (file := folder / name).exists():
            continue
        if any(path.exists() and file.samefile(path) for path in inputs):
            raise KeysetError(f"{file} is an input, and the report would replace it. Choose another folder.")
        with file.open("rb") as content:
            if content.read(len(opening)) != opening.encode():
                raise KeysetError(
                    f"The report would replace {file}, which is not keyset's. Move it, or choose another folder."
                )


def holds_scores(folder: Path) -> bool:
    weekly = folder / "weekly.csv"
    return weekly.exists() and len(weekly.read_bytes().splitlines()) > 1
