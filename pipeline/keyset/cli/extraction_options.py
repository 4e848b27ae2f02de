"""The options that the commands share."""

import json
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from keyset.bulk.recipe import Recipe
from keyset.errors import KeysetError
from keyset.extractors.registry import method_type
from keyset.readers.blocklist import read_block_list
from keyset.records import MAX_DOCUMENT_CHARACTERS
from keyset.text.languages import checked_language

if TYPE_CHECKING:
    from keyset.readers.labelled import LabelledOptions


class Device(StrEnum):
    cpu = "cpu"
    cuda = "cuda"


TextColumns = Annotated[
    list[str] | None,
    typer.Option("--text-column", metavar="NAME", help="A table's column of text. Can be repeated.  [default: text]"),
]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of ids.  [default: id]")]
KeyphrasesColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of gold phrases.  [default: keyphrases]")
]
Separator = Annotated[
    str | None, typer.Option(metavar="MARK", help="What parts the phrases of a cell, such as a comma.  [default: ;]")
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet.  [default: the best fit]")]
Block = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Phrases to leave out, one a line. Can be repeated.")
]
Top = Annotated[str, typer.Option(metavar="N|auto", help="Phrases for each document; auto lets the model choose.")]
Language = Annotated[str, typer.Option(metavar="auto|CODE", help="An ISO 639-1 code; auto decides for each document.")]
Vocabulary = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="The only phrases to give, one a line. Can be repeated.")
]
Weights = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of weights, such as keyset fit writes.")]
DeviceOption = Annotated[Device, typer.Option(help="Where the model runs.")]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="Another encoder: a Hugging Face name or a folder.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=1024, metavar="N", help="Cores to use.  [default: all]")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="The input's encoding, such as cp1251.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A setting; METHOD.KEY for one method's alone. Can be repeated."),
]


def labelled_options(
    *,
    text_columns: Sequence[str] | None,
    id_column: str | None,
    keyphrases_column: str | None,
    separator: str | None,
    sheet: str | None,
    encoding: str | None,
) -> "LabelledOptions":
    from keyset.readers.labelled import LabelledOptions  # `extract` starts without the readers of tables

    if separator == "" or (separator or "").isalnum():
        raise KeysetError(f"--separator takes the mark itself, as in --separator ',', and not {separator!r}.")
    return LabelledOptions(
        text_columns=tuple(text_columns or ()),
        id_column=id_column,
        keyphrases_column=keyphrases_column,
        separator=separator and separator.replace("\\t", "\t").replace("\\n", "\n"),
        sheet=sheet,
        encoding=encoding,
    )


def top_of(text: str) -> int | Literal["auto"]:
    """A very large number asks for every phrase, and no document has more phrases than characters."""
    if text.lower() == "auto":
        return "auto"
    if not (text.isdecimal() and len(text) < 100 and int(text)):
        raise typer.BadParameter(f"{text!r} is neither auto nor a whole number of at least 1.", param_hint="--top")
    return min(int(text), MAX_DOCUMENT_CHARACTERS)


def recipe_of(
    method: str,
    top: int | Literal["auto"],
    settings: dict[str, Any],
    block: Sequence[Path] | None,
    device: Device,
    *,
    language: str = "auto",
    vocabulary: Sequence[Path] | None = None,
) -> Recipe:
    if (vocabulary or top == "auto") and not _has_setting(method, "vocabulary"):
        flag = "--vocabulary" if vocabulary else "--top auto"
        raise KeysetError(f"{flag} is for the methods keyset and fast, and not for {method}.")
    terms = blocked(vocabulary) if vocabulary else None
    if vocabulary and not terms:
        raise KeysetError(f"--vocabulary {vocabulary[0]} has no terms.")
    return Recipe(method, top, settings, blocked(block), device.value, checked_language(language), terms)


def _has_setting(method: str, name: str) -> bool:
    return name in method_type(method).settings_type.model_fields


def blocked(files: Sequence[Path] | None) -> tuple[str, ...]:
    return tuple(phrase for file in files or () for phrase in read_block_list(file))


def method_settings(
    methods: Sequence[str], model: str | None, assignments: Sequence[str] | None, weights: Path | None = None
) -> dict[str, Any]:
    """Each method's own settings. A key such as `yake.window` is for that method alone.

    `weights` go to the methods that have any, so that a baseline can be scored beside a fitted model.
    """
    settings: dict[str, dict[str, Any]] = {method: {"model": model} if model else {} for method in methods}
    if weights:
        owners = [method for method in methods if _has_setting(method, "weights")]
        if not owners:
            raise KeysetError(f"--weights is for the methods keyset and fast, and not for {' or '.join(methods)}.")
        if not (weights := weights.expanduser()).exists():
            raise KeysetError(f"--weights {weights} does not exist.")
        for method in owners:
            settings[method]["weights"] = str(weights)
    for key, value in map(_setting, assignments or ()):
        owner, _, name = key.rpartition(".")
        if owner and owner not in settings:
            raise KeysetError(f"--set {key}: {owner} is not one of the methods chosen, {', '.join(methods)}.")
        for method in [owner] if owner else methods:
            settings[method][name.replace("-", "_")] = value
    return settings


def _setting(assignment: str) -> tuple[str, Any]:
    """The method's settings convert plain values themselves. Lists, tables and null are written as JSON."""
    key, equals, value = (part.strip() for part in assignment.partition("="))
    if not (key and equals):
        raise KeysetError(f"--set takes KEY=VALUE, such as names=true, and not {assignment!r}.")
    try:
        return key, json.loads(value) if value.startswith(("[", "{")) or value == "null" else value
    except ValueError as error:
        raise KeysetError(f"--set {key}: the value is not JSON: {error}.") from None
