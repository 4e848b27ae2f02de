"""The code, data and libraries that a result rests on, found by following imports.

DVC's dependencies, the shards of a bulk run and the Trends archive all learn here what makes a result stale.
"""

import ast
import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).parents[1]
_OWN = ("keyset", "stages")
# These read and check settings, word errors, show progress, fetch pinned files, or reshape what is finished.
_WITHOUT_EFFECT = frozenset(
    "keyset.errors keyset.extractors.frames keyset.readers.blocklist keyset.settings stages.params stages.run "
    "filelock httpx huggingface_hub pooch psutil pydantic rich ruamel tqdm typer".split()
)
_DISTRIBUTIONS = {
    "Stemmer": "pystemmer",
    "dateutil": "python-dateutil",
    "sklearn": "scikit-learn",
    "webvtt": "webvtt-py",
}
_IMPORTERS = ("require", "import_module", "find_spec")


@dataclass(frozen=True)
class Code:
    """Modules with the data files that they name, and the distributions that they import."""

    files: frozenset[Path]
    libraries: frozenset[str]


def reached(modules: Iterable[str], source: Path = SOURCE) -> Code:
    """All that these modules import, inside functions too.

    A package's `__init__` counts only where a name is taken from it. The registry's methods are not imports:
    the caller names the modules of those that it uses.
    """
    files: set[Path] = set()
    libraries: set[str] = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if top not in _OWN:
            if top not in sys.stdlib_module_names and top not in _WITHOUT_EFFECT:
                libraries.add(_DISTRIBUTIONS.get(top, top.replace("_", "-").lower()))
            continue
        module, file = _located(name, source)
        if module not in _WITHOUT_EFFECT and file not in files:
            text = file.read_bytes()
            imports, data, _ = _parsed(text)
            # Templates include each other, so a module that uses any rests on all those beside it.
            files.update(file.parent.glob("*.jinja") if b"jinja" in text else ())
            files |= {file, *_data_files(file, data)}
            waiting += imports
    return Code(frozenset(files), frozenset(libraries))


def fingerprint(modules: Iterable[str], settings: Mapping[str, Any]) -> str:
    """A digest of what the modules reach, and of the files that settings name. Comments and layout do not count."""
    code = reached(modules)
    sources = sorted(_parsed(file.read_bytes())[2] for file in code.files if file.suffix == ".py")
    data = content(file for file in code.files if file.suffix != ".py")
    named = [
        content([Path(value)])
        for _, value in sorted(settings.items())
        if isinstance(value, str | Path) and os.path.exists(value)  # noqa: PTH110 (Path.exists fails on a long prompt)
    ]
    return _digest([sources, data, named, {library: installed(library) for library in sorted(code.libraries)}])


def content(paths: Iterable[Path]) -> str:
    """A digest of files and folders that does not depend on where they lie."""
    hashes = []
    for path in sorted(paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                with file.open("rb") as stream:
                    hashes.append((file.name, hashlib.file_digest(stream, "sha256").hexdigest()))
    return _digest(hashes)


@cache
def installed(library: str) -> str | None:
    """Without the part after `+`, which names a build of torch."""
    try:
        return metadata.version(library).partition("+")[0]
    except metadata.PackageNotFoundError:
        return None


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _located(name: str, source: Path) -> tuple[str, Path]:
    """The module `name`, or else the one that defines it."""
    for module in (name, name.rpartition(".")[0]):
        path = source.joinpath(*module.split("."))
        for file in (path.with_suffix(".py"), path / "__init__.py"):
            # macOS ignores case, and would take the class Extractor for the module extractor.
            if file.is_file() and {path.name, f"{path.name}.py"} & {each.name for each in path.parent.iterdir()}:
                return module, file
    raise ModuleNotFoundError(f"No module named {name!r} in {source}", name=name)


def _data_files(file: Path, names: frozenset[str]) -> Iterator[Path]:
    """A module that looks beside itself reads the files and folders there whose names it spells out."""
    for folder in file.parents[:2] if names else ():
        for path in folder.iterdir():
            if path.name in names and path.suffix != ".py" and not (path / "__init__.py").exists():
                yield path


@cache
def _parsed(text: bytes) -> tuple[tuple[str, ...], frozenset[str], str]:
    """A module's imports, the strings that may name its data, and a digest of its syntax."""
    tree = ast.parse(text)
    imports: list[str] = []
    strings: set[str] = set()
    for node in _running(tree):
        match node:
            case ast.Import(names=names):
                imports += [each.name for each in names]
            case ast.ImportFrom(module=module, names=names):
                imports += [f"{module}.{each.name}" for each in names]
            case ast.Call(func=ast.Name(id=call) | ast.Attribute(attr=call), args=[ast.Constant(value=str(name)), *_]):
                imports += [name] if call in _IMPORTERS else []
            case ast.Constant(value=str(value)):
                strings.add(value.partition("/")[0])
    looks_beside = any(sign in text for sign in (b"__file__", b"importlib.resources"))
    return tuple(imports), frozenset(strings if looks_beside else ()), _digest(ast.dump(tree))


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """Every node that has an effect. Docstrings and what only a type checker reads are cut out of the tree."""
    if isinstance(body := getattr(node, "body", None), list):
        body[:] = filter(_has_effect, body)
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _running(child)


def _has_effect(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
            return False
    return True
