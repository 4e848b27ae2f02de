"""The errors that a user can act on. Commands print them without a traceback."""

import importlib
from types import ModuleType


class KeysetError(Exception):
    """A fault in the input, the settings or the installation. The message says what to do."""


def require(module: str, *, extra: str) -> ModuleType:
    """Import a library that only an extra installs."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise KeysetError(
            f'{error.name} is not installed. In a clone of keyset, run: pip install ".[{extra}]"'
        ) from error
