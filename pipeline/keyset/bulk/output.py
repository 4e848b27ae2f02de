"""An output file that appears whole or not at all, and never in place of an input."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from keyset.errors import KeysetError
from keyset.readers.documents import STANDARD_INPUT


class Draft(NamedTuple):
    """Where to write, and the folder for finished shards if the run can resume."""

    path: Path
    shards: Path | None = None


def output_path(name: str | None) -> Path | None:
    """None stands for standard output. `Path` would drop the slash that makes `out/` a folder."""
    if name is None or name in ("-", "/dev/stdout"):
        return None
    if name.endswith(("/", "/.", os.sep)) or Path(name).is_dir():
        raise KeysetError(f"--output {name} is a folder. Give the name of a file, such as {Path(name, 'phrases.csv')}.")
    return Path(name)


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    if not output.is_file():
        return
    target = output.stat()
    for path in inputs:
        # Standard input has no descriptor when a caller has replaced it.
        with suppress(OSError):
            if os.path.samestat(target, os.fstat(sys.stdin.fileno()) if path == STANDARD_INPUT else path.stat()):
                raise KeysetError(f"--output {output} is also an input, and would be lost. Choose another name.")


@contextmanager
def drafting(output: Path) -> Iterator[Draft]:
    """The draft and the shards share a hidden folder. It stays after a failure only if it holds finished shards."""
    from filelock import FileLock, Timeout

    # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (output.exists() and not output.is_file()) or output.parent in (Path("/dev"), Path("/dev/fd")):
        yield Draft(output)
        return
    target = output.resolve()
    folder = target.with_name(f".{target.name}.unfinished")
    draft = Draft(folder / "draft", folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / "lock")
        lock.acquire(timeout=0)
    except Timeout:
        raise KeysetError(f"Another run is writing {output}. Wait for it, or choose another --output.") from None
    except OSError as error:
        raise KeysetError(f"{output} cannot be written: {error.strerror}.") from None
    finished = False
    draft.path.unlink(missing_ok=True)
    try:
        yield draft
        if target.exists():
            shutil.copymode(target, draft.path)
        draft.path.replace(target)
        finished = True
    finally:
        draft.path.unlink(missing_ok=True)
        if finished or not any(folder.glob("*.json")):
            shutil.rmtree(folder, ignore_errors=True)
        lock.release()
