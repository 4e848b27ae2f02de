"""Finished shards, kept beside the output until it is whole."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from keyset.bulk.recipe import Extracted, Recipe
from keyset.extractors.registry import method_type

_FORMAT = {"format": "keyset shard", "version": 2}


@dataclass(frozen=True)
class Checkpoints:
    """A shard's name is a digest of its texts and of `run`, so a changed input, setting or model never meets it."""

    folder: Path
    run: str

    @classmethod
    def of(cls, folder: Path, recipe: Recipe) -> "Checkpoints":
        from keyset.fingerprint import fingerprint  # slow to import, and only a run that can resume needs it

        modules = [Recipe.__module__, method_type(recipe.method).__module__]
        return cls(folder, json.dumps([recipe.as_json(), fingerprint(modules, recipe.settings)]))

    def _path(self, texts: Sequence[str]) -> Path:
        return self.folder / f"{hashlib.sha256(json.dumps([self.run, texts]).encode()).hexdigest()[:32]}.json"

    def load(self, texts: Sequence[str]) -> Extracted | None:
        """A shard that a kill cut short is not valid JSON, so it counts as missing and is made again."""
        try:
            stored = json.loads(self._path(texts).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        if not stored.items() >= _FORMAT.items():
            return None
        return Extracted(stored["phrases"], stored["notices"], reused=True)

    def save(self, texts: Sequence[str], result: Extracted) -> None:
        content = json.dumps(_FORMAT | {"notices": result.notices, "phrases": result.phrases})
        self._path(texts).write_text(content, encoding="ascii")
