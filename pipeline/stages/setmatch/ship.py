"""Stage: copy the trained agent into the package, where git holds it. Extraction needs no set function."""

import shutil
from pathlib import Path

from stages.run import run


def ship(source: str, destination: str) -> None:
    """Both are relative to the pipeline's folder, so a copy of the project never writes to the original."""
    shutil.copytree(source, Path(destination), dirs_exist_ok=True, copy_function=shutil.copyfile)


if __name__ == "__main__":
    run(ship)
