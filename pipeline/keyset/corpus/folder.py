"""A folder of results, whose files appear together and replace nothing of the user's."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from keyset.errors import KeysetError


def check_folder(folder: Path, openings: Mapping[str, bytes], inputs: Iterable[Path]) -> None:
    """`openings` gives, for each file that may be written, how it opens if keyset wrote it."""
    if blocking := next((path for path in (folder, *folder.parents) if path.exists() and not path.is_dir()), None):
        raise KeysetError(f"{blocking} is a file, and the report needs a folder.")
    inputs = [path for path in inputs if path.exists()]
    for path in inputs:
        if folder.resolve().is_relative_to(path.resolve()):
            raise KeysetError(f"{folder} lies in {path}, so a later run would read it as input. Choose another folder.")
    for name, opening in openings.items():
        if not (file := folder / name).exists():
            continue
        if any(map(file.samefile, inputs)):
            raise KeysetError(f"{file} is an input, and the report would replace it. Choose another folder.")
        if not (file.is_file() and _opens_with(file, opening)):
            raise KeysetError(
                f"The report would replace {file}, which is not keyset's. Move it, or choose another folder."
            )


@contextmanager
def publishing(folder: Path, names: Iterable[str]) -> Iterator[Path]:
    """Yield a draft folder. If all goes well, its files take the place of those `names`; if not, nothing changes."""
    folder.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".report.", suffix=".partial", dir=folder))
    draft, earlier = scratch / "draft", scratch / "earlier"
    moved: list[tuple[Path, Path]] = []
    try:
        draft.mkdir()
        earlier.mkdir()
        yield draft
        moves = [(folder / name, earlier / name) for name in names if (folder / name).exists()]
        for source, target in [*moves, *((file, folder / file.name) for file in sorted(draft.iterdir()))]:
            source.replace(target)
            moved.append((source, target))
    except BaseException:
        for source, target in reversed(moved):
            target.replace(source)
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    shutil.rmtree(scratch, ignore_errors=True)


def _opens_with(file: Path, opening: bytes) -> bool:
    with file.open("rb") as content:
        return content.read(len(opening)) == opening
