"""Derive each stage's dependencies on code, libraries and corpora, and write them into the DVC files."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from keyset.errors import KeysetError
from keyset.extractors.registry import METHODS, method_type
from keyset.fingerprint import installed, reached
from keyset.storage import write_text
from stages import params
from stages.run import LABELS, documents_path, run

PIPELINES = (Path("dvc.yaml"), Path("experiments/dvc.yaml"))
LIBRARIES = Path("libraries.yaml")
_SOURCE = Path("pipeline")
_REGISTRY = _SOURCE / "keyset/extractors/registry.py"
_SHIPPED = _SOURCE / "keyset/model/shipped"  # an output: the stages read data/models instead
_MARK = "derived from here on"
_NAMING_NO_INPUT = ("benchmarks", "fetch", "ingest")


def derived_files() -> dict[Path, str]:
    """What the DVC files and libraries.yaml should hold."""
    files, libraries = {}, set[str]()
    for path in filter(Path.exists, PIPELINES):
        yaml = YAML()
        yaml.width, yaml.preserve_quotes = 1000, True
        yaml.indent(mapping=2, sequence=4, offset=2)
        pipeline, text = yaml.load(path), io.StringIO()
        settings = params.load(path.with_name("params.yaml"))
        for name, stage in pipeline["stages"].items():
            try:
                libraries |= _derive(stage, path.parent, settings)
            except (ModuleNotFoundError, KeyError) as error:
                raise KeysetError(f"{path}, stage {name}, names something that is missing: {error}") from error
        yaml.dump(pipeline, text)
        files[path] = text.getvalue()
    files[LIBRARIES] = "# Written by `make dependencies`. A stage runs again when a library that it uses changes.\n"
    files[LIBRARIES] += "".join(f'{name}: "{installed(name) or "absent"}"\n' for name in sorted(libraries))
    return files


def _derive(stage: CommentedMap, folder: Path, settings: dict[str, Any]) -> frozenset[str]:
    body = stage.get("do", stage)
    sections = [each for each in body.get("params", []) if not (isinstance(each, dict) and _is_ours(each))]
    keys = [key for key in sections if isinstance(key, str)]
    fixed = {key: set(_words(_setting(settings, key.partition(".${")[0]))) for key in keys}
    corpora = {word for key in keys if key.partition(".")[0] not in _NAMING_NO_INPUT for word in fixed[key]}
    named = {*_words(body["cmd"]), *(word for key in keys if "${" not in key for word in fixed[key])}
    labels = {Path(word) for word in named if word.startswith(LABELS)}
    files, libraries = _code(stage, named, settings)
    inputs = [*(documents_path(name) for name in params.load()["ingest"] if name in corpora), *sorted(labels)]

    written = _hand_written(body.get("deps") or CommentedSeq(), folder)
    derived = [os.path.relpath(path, folder) for path in (*inputs, *sorted(files))]
    deps = CommentedSeq(dict.fromkeys([*written, *derived]))
    deps.yaml_add_eol_comment(_MARK, len(written), column=0)
    if libraries:
        listed = CommentedSeq(sorted(libraries))
        listed.fa.set_flow_style()
        sections.append({os.path.relpath(LIBRARIES, folder): listed})
    for at, (key, value) in enumerate({"deps": deps, "params": sections}.items()):
        body.pop(key, None)
        if value:
            body.insert(list(body).index("cmd") + 1 + at, key, value)
    return libraries


def _code(stage: CommentedMap, named: set[str], settings: dict[str, Any]) -> tuple[set[Path], frozenset[str]]:
    """The stage's module, and the methods that its command, its items or its settings name."""
    body = stage.get("do", stage)
    code = reached(re.findall(r"python -m (\S+)", body["cmd"]), _SOURCE)
    covered = reached(body.get("meta", {}).get("covered", ()), _SOURCE)
    files, libraries = set(code.files - covered.files), code.libraries - covered.libraries
    if _REGISTRY not in files:
        return files - {_SHIPPED}, libraries
    each_of = stage.get("foreach")
    loops = {"key" if isinstance(_resolved(each_of, settings), dict) else "item": each_of}
    loops |= {f"item.{key}": items for key, items in stage.get("matrix", {}).items()}
    items = {variable: set(_words(_resolved(each, settings))) & METHODS.keys() for variable, each in loops.items()}
    for method in (named & METHODS.keys()).union(*items.values()):
        own = reached([method_type(method).__module__], _SOURCE)
        libraries |= own.libraries
        # An item's own file is named by the loop's variable, so that the other items do not depend on it.
        variable = next((name for name, methods in items.items() if method in methods and _have_files(methods)), None)
        files |= {
            file.with_stem(f"${{{variable}}}") if variable and file == _REGISTRY.with_stem(method) else file
            for file in own.files
        }
    return files - {_SHIPPED}, libraries


def _have_files(methods: set[str]) -> bool:
    return all(_REGISTRY.with_stem(method).exists() for method in methods)


def _hand_written(deps: CommentedSeq, folder: Path) -> list[str]:
    marked = [at for at, comments in deps.ca.items.items() if comments[0] and _MARK in comments[0].value]
    paths = {each: Path(os.path.normpath(folder / each)) for each in deps[: min(marked, default=len(deps))]}
    return [each for each, path in paths.items() if path == _SHIPPED or not path.is_relative_to(_SOURCE)]


def _is_ours(section: dict[str, Any]) -> bool:
    return any(Path(name).name == LIBRARIES.name for name in section)


def _setting(settings: Any, key: str) -> Any:
    for part in key.split("."):
        settings = settings[part]
    return settings


def _resolved(items: Any, settings: dict[str, Any]) -> Any:
    return _setting(settings, items[2:-1]) if isinstance(items, str) else items


def _words(value: Any) -> Iterator[str]:
    """The words of every key and string in a setting."""
    if isinstance(value, str):
        yield from value.split()
    elif isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(each)


def write_dependencies() -> None:
    for path, text in derived_files().items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            write_text(path, text)
            print(f"Updated {path}")


if __name__ == "__main__":
    run(write_dependencies)
