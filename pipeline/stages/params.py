"""Read and validate params.yaml."""

from pathlib import Path
from typing import Any, TypeVar

from ruamel.yaml import YAML, YAMLError

from keyset.errors import KeysetError
from keyset.settings import Settings

PARAMS = Path("params.yaml")
SectionType = TypeVar("SectionType", bound=Settings)


def load(path: Path = PARAMS) -> dict[str, Any]:
    try:
        return YAML(typ="safe").load(path)
    except (OSError, YAMLError) as error:
        raise KeysetError(f"{path} cannot be read: {error}") from error


def section(name: str, kind: type[SectionType], path: Path = PARAMS) -> SectionType:
    return kind.parse(load(path).get(name), where=f"{path}, section {name}")


def benchmarks() -> list[str]:
    return list(load()["benchmarks"])


def method_settings(method: str) -> dict[str, Any]:
    """Keywords for `Extractor`."""
    return load()["methods"].get(method) or {}
