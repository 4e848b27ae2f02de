"""The `keyset` command: its subcommands, and how it reports trouble."""

import io
import os
import pkgutil
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer

from keyset.bulk.garbage import collect_rarely
from keyset.errors import KeysetError
from keyset.render.terminal import printable

COMMANDS = ("extract", "evaluate", "fit", "topics", "trends", "benchmark")

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_WARNINGS_OF_A_KIND = 5


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"keyset {version('keyset')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Pick the keyphrases of documents, and measure any extractor against labels or real searches."""


def _app(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_options)
    # Only the command that runs is imported, so that one command's libraries never slow another's start.
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        app.command(name)(pkgutil.resolve_name(f"keyset.cli.{name}:{name}"))
    return app


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Print each warning once, without the line of code that raised it, and only the first few of one kind."""
    seen: defaultdict[tuple[object, ...], set[str]] = defaultdict(set)

    def show(message: Warning | str, *source: object, **_: object) -> None:
        alike = seen[source[:3]]
        if str(message) not in alike and len(alike) <= _WARNINGS_OF_A_KIND:
            alike.add(str(message))
            text = str(message) if len(alike) <= _WARNINGS_OF_A_KIND else "More like the last are not shown."
            print(f"Warning: {printable(text)}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield


def _fail(message: str, status: int = 1) -> NoReturn:
    print(printable(message), file=sys.stderr)
    sys.exit(status)


def _drop_unwritten_output() -> None:
    """Python flushes again as it exits, and would print a second error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. A fault that the user can mend gets a message, and no traceback."""
    collect_rarely()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # finding them reads every installed package
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with _plain_warnings():
            try:
                _app(arguments)(arguments, prog_name="keyset")
            except SystemExit as ended:
                # Typer turns a closed pipe into the status of a fault.
                if isinstance(ended.__context__, BrokenPipeError):
                    raise ended.__context__ from None
                raise
            finally:
                sys.stdout.flush()
    except KeysetError as error:
        _fail(f"Error: {error}")
    except KeyboardInterrupt:
        _fail("Interrupted.", _INTERRUPTED)
    except BrokenPipeError:
        _drop_unwritten_output()
        sys.exit(_PIPE_CLOSED)
    except OSError as error:
        _drop_unwritten_output()
        _fail(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error.strerror or error}.")
    except RecursionError:
        _fail("Error: a value in the input is nested too deeply to be read.")
    except MemoryError:
        _fail("Error: out of memory. Run again with fewer --jobs, or split the longest documents.")
