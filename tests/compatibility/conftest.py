import shutil
from pathlib import Path

import pytest

from keyset.cli.app import main


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """Work in a copy of what release df10c21 wrote."""
    shutil.copytree(Path(__file__).with_name("stored"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def keyset(capsys):
    """Run a command line, check its exit status, and return its standard output."""

    def run(line, status=0):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        out, err = capsys.readouterr()
        assert (ended.value.code or 0) == status, err
        return out

    return run
