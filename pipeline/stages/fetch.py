"""Stage: put every pinned source in data/raw, from the mirror folder or else the network."""

import os
import shlex
import shutil
from pathlib import Path
from typing import Self
from urllib.parse import quote

import pooch
from pydantic import Field, model_validator

from keyset.errors import KeysetError
from keyset.fingerprint import content
from keyset.settings import Settings
from keyset.storage import write_text
from stages import params
from stages.run import RAW, run, source_path

_PINS = Path("data/pins")


class Source(Settings):
    """A file with its `sha256`, or a folder with a `registry` that has a line `"NAME" SHA256` for each file."""

    url: str | None = None
    sha256: str | None = Field(None, pattern="^[0-9a-f]{64}$")
    registry: Path | None = None

    @model_validator(mode="after")
    def _pinned(self) -> Self:
        if (self.sha256 is None) == (self.registry is None):
            raise ValueError("give either sha256, for a file, or registry, for a folder")
        return self


class FetchSettings(Settings):
    mirror: Path | None = None
    sources: dict[str, Source]

    @property
    def mirror_folder(self) -> Path | None:
        named = self.mirror or os.environ.get("KEYSET_MIRROR")
        return Path(named).expanduser() if named else None


def fetch_source(name: str, source: Source, mirror: Path | None, folder: Path) -> None:
    if source.registry is None:
        _fetch_file(name, source, mirror, folder)
        return
    if not source.registry.is_file():
        raise KeysetError(f"There is no file {source.registry}, the registry of {name}.")
    files = dict(shlex.split(line) for line in source.registry.read_text(encoding="utf-8").splitlines() if line)
    for file, sha256 in files.items():
        url = source.url and f"{source.url.rstrip('/')}/{quote(file)}"
        _fetch_file(f"{name}/{file}", Source(url=url, sha256=sha256), mirror, folder)
    for path in (folder / name).iterdir():
        if path.name not in files:
            path.unlink()


def _fetch_file(name: str, source: Source, mirror: Path | None, folder: Path) -> None:
    target = folder / name
    if target.is_file() and pooch.file_hash(str(target)) == source.sha256:
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if mirror and (copy := mirror / name).is_file():
        if (found := pooch.file_hash(str(copy))) != source.sha256:
            raise KeysetError(
                f"{copy} has sha256 {found}, not the pinned {source.sha256}. "
                "Replace it with a true copy, or move it away so that it is downloaded."
            )
        shutil.copyfile(copy, target)
        return
    place = mirror or "a folder, and name that folder in the environment variable KEYSET_MIRROR"
    advice = f"Put a copy of {name} with sha256 {source.sha256} in {place}."
    if source.url is None:
        raise KeysetError(f"{name} has no URL. {advice}")
    try:
        pooch.retrieve(source.url, f"sha256:{source.sha256}", fname=target.name, path=target.parent)
    except OSError as error:
        raise KeysetError(f"{source.url} could not be downloaded ({type(error).__name__}). {advice}") from error
    except ValueError as error:
        raise KeysetError(f"The download from {source.url} does not have the pinned sha256. {advice}") from error


def fetch() -> None:
    settings = params.section("fetch", FetchSettings)
    for name, source in settings.sources.items():
        fetch_source(name, source, settings.mirror_folder, RAW)
    # A `foreach` cannot give each corpus a list of files, so `ingest` depends on this digest of them.
    for corpus, entry in params.load()["ingest"].items():
        write_text(_PINS / f"{corpus}.txt", content(map(source_path, entry["files"])) + "\n")


if __name__ == "__main__":
    run(fetch)
