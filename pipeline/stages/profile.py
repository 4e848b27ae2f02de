"""Merge a profile's settings into params.yaml, keeping its comments."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from keyset.errors import KeysetError
from keyset.storage import atomic
from stages.params import PARAMS
from stages.run import run

PROFILES = Path("profiles")


def _merge(settings: MutableMapping[str, Any], overrides: MutableMapping[str, Any]) -> None:
    """Mappings merge key by key. A key that ends in `!` replaces its whole value."""
    for key, value in overrides.items():
        if isinstance(value, MutableMapping) and isinstance(settings.get(key), MutableMapping):
            _merge(settings[key], value)
        else:
            settings[str(key).removesuffix("!")] = value


def profile(name: str = "") -> None:
    path = PROFILES / f"{name}.yaml"
    if not path.is_file():
        raise KeysetError(f"Choose a profile from: {', '.join(sorted(each.stem for each in PROFILES.glob('*.yaml')))}.")
    yaml = YAML()
    yaml.width = 1000
    settings = yaml.load(PARAMS)
    _merge(settings, yaml.load(path))
    with atomic(PARAMS) as scratch:
        yaml.dump(settings, scratch)


if __name__ == "__main__":
    run(profile)
