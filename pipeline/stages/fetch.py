"""Stage: put every pinned source in data/raw, from the mirror folder or else the network."""

import shutil
from pathlib import Path

import pooch
from pydantic import Field

from keyset.errors import KeysetError
from keyset.settings import Settings
from stages import params
from stages.run import RAW, run


class Source(Settings):
    url: str | None = None
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class FetchSettings(Settings):
    mirror: Path
    sources: dict[str, Source]


def fetch_source(name: str, source: Source, mirror: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    copy = mirror / name
    if copy.is_file():
        if (found := pooch.file_hash(str(copy))) != source.sha256:
            raise KeysetError(
                f"{copy} has sha256 {found}, not the pinned {source.sha256}. "
                "Replace it with a true copy, or move it away so that it is downloaded."
            )
        shutil.copyfile(copy, folder / name)
        return
    advice = f"Put a copy with sha256 {source.sha256} in {mirror}, or point fetch.mirror in params.yaml at one."
    if source.url is None:
        raise KeysetError(f"{name} has no URL. {advice}")
    try:
        pooch.retrieve(source.url, f"sha256:{source.sha256}", fname=name, path=folder)
    except OSError as error:
        raise KeysetError(f"{source.url} could not be downloaded ({type(error).__name__}). {advice}") from error
    except ValueError as error:
        raise KeysetError(f"The download from {source.url} does not have the pinned sha256. {advice}") from error


def fetch() -> None:
    settings = params.section("fetch", FetchSettings)
    for name, source in settings.sources.items():
        fetch_source(name, source, settings.mirror, RAW)


if __name__ == "__main__":
    run(fetch)
