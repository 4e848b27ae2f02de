"""Stage: a digest of one file or folder of posts or searches.

DVC cannot take a list in params.yaml as a stage's dependencies, but it can make a stage of each entry.
"""

from pathlib import Path

from keyset.fingerprint import content
from keyset.storage import write_text
from stages.run import run


def digest_input(path: str, output: str) -> None:
    write_text(Path(output), content([Path(path)]) + "\n")


if __name__ == "__main__":
    run(digest_input)
