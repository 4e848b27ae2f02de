import sys
from typing import NamedTuple

import pytest

from keyset.cli.app import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def keyset(capsys, tmp_path, monkeypatch):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        return Outcome(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def program():
    """The start of a command line for a real process."""
    return [sys.executable, "-c", "from keyset.cli.app import main; main()"]
