import csv
from pathlib import Path
from types import SimpleNamespace

import pytest

from keyset.cli.app import main


def _write_csv(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def _read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def posts_file(tmp_path):
    return lambda rows, name="posts.csv": _write_csv(tmp_path / name, "date,outlet,text", rows)


@pytest.fixture
def searches_file(tmp_path):
    return lambda rows, name="searches.csv": _write_csv(tmp_path / name, "week,query,weight", rows)


@pytest.fixture
def sample(root):
    return root / "data/sample/posts.csv", root / "data/sample/searches.csv"


@pytest.fixture
def trends(tmp_path, capsys):
    """Run `keyset trends` in this process, and read what it wrote."""

    def run(*arguments, output="out"):
        folder = tmp_path / output
        with pytest.raises(SystemExit) as ending:
            main(["trends", "--jobs", "1", "--output", str(folder), *map(str, arguments)])
        report = folder / "report.md"
        return SimpleNamespace(
            status=ending.value.code,
            messages=capsys.readouterr().err,
            folder=folder,
            report=report.read_text(encoding="utf-8") if report.exists() else None,
            page=page.read_text(encoding="utf-8") if (page := folder / "briefing.html").exists() else None,
            **{Path(path).stem: _read_csv(path) for path in folder.glob("*.csv")},
        )

    return run
