"""Single HTML files that load nothing, and CSV files, in both of which users' text stays text."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from keyset.render.csv_text import safe_cell
from keyset.render.terminal import inert
from keyset.storage import write_text

PAGE_OPENING = b"<!doctype html>\n<!-- Written by keyset -->"
_WEB_ADDRESS = re.compile(r"https?://[^\s/\x00-\x1f\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*", re.IGNORECASE)


def write_page(path: Path, template: str, **values: Any) -> None:
    """`template` is a package of keyset's and a file in it, as in `corpus:topics.html.jinja`."""
    write_text(path, _environment().get_template(template).render(**values))


def write_csv(path: Path, frame: pd.DataFrame) -> None:
    """A missing value is an empty cell."""
    cells = frame.astype(object).map(_cell)
    write_text(path, cells.rename(columns=safe_cell).to_csv(index=False, lineterminator="\n"))


def figure(value: float) -> str:
    """Three digits or the whole number, with no zeros after the point: 0.25, 63.4, 1,204."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{float(f'{value:.3g}'):f}".rstrip("0").rstrip(".")


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def _cell(value: Any) -> object:
    if isinstance(value, str):
        return safe_cell(value)
    if pd.isna(value):
        return ""
    return f"{round(value, 10) + 0:.12g}" if isinstance(value, float) else str(value)


def _web_address(link: str) -> str:
    return link if _WEB_ADDRESS.fullmatch(link) else ""


def _script_hash(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _shown(value: Any) -> Any:
    return inert(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    loaders = {name: PackageLoader(f"keyset.{name}", ".") for name in ("corpus", "trends.report")}
    environment = Environment(
        loader=PrefixLoader(loaders, delimiter=":"),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(figure=figure, counted=counted, web_address=_web_address, script_hash=_script_hash)
    return environment
