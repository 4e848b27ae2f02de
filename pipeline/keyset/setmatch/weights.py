"""Safetensors files that say what they hold, and in which version of the format."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from keyset.errors import KeysetError
from keyset.storage import atomic

VERSION = 2  # version 1 had the published networks alone


def write_weights(path: Path, kind: str, tensors: Mapping[str, Tensor], details: Mapping[str, Any]) -> None:
    # One key, because safetensors writes several in no fixed order.
    header = json.dumps({"format": kind, "version": VERSION, "details": details})
    with atomic(path) as scratch:
        save_file(
            {name: each.detach().cpu().contiguous() for name, each in tensors.items()}, scratch, {"keyset": header}
        )


def read_weights(path: Path, kind: str) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, framework="pt") as file:
            header = json.loads((file.metadata() or {}).get("keyset", "{}"))
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118 (not a dict)
    except (OSError, SafetensorError, ValueError) as error:
        raise KeysetError(f"{path} cannot be read as safetensors: {error}") from error
    if header.get("format") != kind:
        raise KeysetError(f"{path} is not a keyset {kind} file.")
    if header["version"] > VERSION:
        raise KeysetError(f"{path} was written by a later release of keyset. Upgrade keyset to read it.")
    return tensors, header["details"]


def fill(model: nn.Module, tensors: Mapping[str, Tensor], path: Path) -> None:
    try:
        model.load_state_dict(tensors)
    except RuntimeError as error:
        raise KeysetError(f"The weights in {path} do not fit the model that the file describes.") from error
