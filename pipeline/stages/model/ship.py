"""Stage: copy the trained weights into the package, where git holds them."""

import shutil
from pathlib import Path

from stages.run import MODELS, run


def ship(destination: str) -> None:
    """The destination is relative to the pipeline's folder, so a copy of the project never writes to the original."""
    shutil.copytree(MODELS / "keyset", Path(destination), dirs_exist_ok=True, copy_function=shutil.copyfile)


if __name__ == "__main__":
    run(ship)
