"""The options that `extract` and `evaluate` share."""

import json
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from keyset.bulk.recipe import Recipe
from keyset.errors import KeysetError
from keyset.readers.blocklist import read_block_list


class Device(StrEnum):
    cpu = "cpu"
    cuda = "cuda"


TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of text.  [default: text]")]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of ids.  [default: id]")]
Block = Annotated[Path | None, typer.Option(metavar="FILE", help="Phrases to leave out, one a line.")]
DeviceOption = Annotated[Device, typer.Option(help="Where the model runs.")]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="Another encoder: a Hugging Face name or a folder.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Cores to use.  [default: all]")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="The input's encoding, such as cp1251.")]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of the method. Can be repeated.")
]


def recipe_of(
    method: str, top: int, model: str | None, assignments: Sequence[str] | None, block: Path | None, device: Device
) -> Recipe:
    settings = dict(map(_setting, assignments or ())) | ({"model": model} if model else {})
    return Recipe(method, top, settings, tuple(read_block_list(block)) if block else (), device.value)


def _setting(assignment: str) -> tuple[str, Any]:
    """The method's settings convert plain values themselves. Lists, tables and null are written as JSON."""
    key, equals, value = (part.strip() for part in assignment.partition("="))
    if not (key and equals):
        raise KeysetError(f"--set takes KEY=VALUE, such as max_words=3, and not {assignment!r}.")
    try:
        return key.replace("-", "_"), json.loads(value) if value.startswith(("[", "{")) or value == "null" else value
    except ValueError as error:
        raise KeysetError(f"--set {key}: the value is not JSON: {error}.") from None
