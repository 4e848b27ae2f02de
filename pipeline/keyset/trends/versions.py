"""Digests that change whenever a method's counts could: with its settings, its files, its libraries or the code."""

import hashlib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from keyset.trends.settings import Counting
from keyset.trends.tables import digest

_PACKAGE = Path(__file__).parents[1]
# What the readers do shows in the digests of the posts, and reports are always written anew.
_WITHOUT_EFFECT = frozenset({"cli", "readers", "reports", "stages"})
_LIBRARIES = ("keybert", "onnxruntime", "PyStemmer", "rake-nltk", "textblob", "wordfreq", "yake")


def method_versions(counting: Counting) -> dict[str, str]:
    code = content(path for path in _PACKAGE.iterdir() if path.name not in _WITHOUT_EFFECT)
    shared = [code, list(map(_installed, _LIBRARIES)), counting.budget, counting.match, sorted(counting.block)]
    return {
        name: digest(shared, name, method.top, sorted(method.settings.items()), content(_files(method.settings)))
        for name, method in counting.methods.items()
    }


def content(paths: Iterable[Path]) -> str:
    """A digest of files and folders that does not depend on where they lie."""
    hashes = []
    for path in sorted(paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                with file.open("rb") as stream:
                    hashes.append((file.name, hashlib.file_digest(stream, "sha256").hexdigest()))
    return digest(hashes)


def _files(settings: dict[str, object]) -> list[Path]:
    """A setting may name weights or a model on disk."""
    return [Path(value) for value in settings.values() if value and isinstance(value, str) and Path(value).exists()]


def _installed(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
