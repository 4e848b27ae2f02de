"""`make demo`: the real dvc.yaml, run by the real DVC on the bundled sample."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stages import params

pytestmark = pytest.mark.timeout(1500)


def run(folder, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ended = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout[-3000:] + ended.stderr[-3000:]
    return ended.stdout


def repro(folder, *targets):
    return set(re.findall("Running stage '(.+)'", run(folder, "dvc", "repro", *targets)))


def edit(folder, old, new):
    text = (folder / params.PARAMS).read_text()
    assert text.count(old) == 1
    (folder / params.PARAMS).write_text(text.replace(old, new))


@pytest.fixture(scope="module")
def demo(root, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    for name in ("Makefile", "dvc.yaml", "params.yaml", ".dvcignore"):
        shutil.copy(root / name, clone)
    for name in ("pipeline", "profiles", "data/sample", "data/labels"):
        shutil.copytree(root / name, clone / name)
    (clone / ".venv").symlink_to(sys.prefix)
    assert ".demo/reports/results.md" in run(clone, "make", "--old-file=.venv/.installed", "demo")
    return clone / ".demo"


def test_the_reports(demo):
    metrics = json.loads((demo / "reports/metrics.json").read_text())
    assert list(metrics) == ["news"]
    assert {"keyset", "fast", "setmatch", "jointgl", "keygames", "keybert", "yake", "rake", "tfidf"} <= set(
        metrics["news"]
    )
    assert metrics["news"]["keyset"]["f1@5"] > 30
    assert "† Supervised" in (demo / "reports/results.md").read_text()
    assert "speed/" not in (demo / "reports/results.md").read_text()
    assert "What each part adds" in (demo / "reports/model.md").read_text()
    assert "NOUK" in (demo / "reports/trends/report.md").read_text()


def test_the_shipped_weights_are_left_alone(root, demo):
    name = "pipeline/keyset/model/shipped/weights.json"
    assert (demo.parent / name).read_text() == (root / name).read_text() != (demo / name).read_text()


def test_plots(demo):
    run(demo, "dvc", "plots", "show")
    page = (demo / "dvc_plots/index.html").read_text()
    assert all(title in page for title in ("Mean F1", "training loss", "teacher"))


def test_only_what_a_change_touches_runs_again(demo):
    assert not repro(demo)
    edit(demo, "rake: {max_words: 3}", "rake: {max_words: 1}")
    assert repro(demo) == {"extract@rake-news", "score@rake", "report"}


def test_one_entry_adds_a_benchmark_and_retrains_nothing(demo):
    (demo / "mine.csv").write_text(
        "Body,keywords\n"
        "Tidal turbines turn strong currents into steady power.,tidal turbines; steady power\n"
        "Grain prices rose after a poor wheat harvest.,grain prices; wheat harvest\n"
    )
    news = "  news: {table: data/documents/news.parquet}\n"
    edit(demo, news, news + "  mine: {table: mine.csv, text_columns: [Body]}\n")
    ran = repro(demo, "score@keyset", "score@setmatch")  # the two that are trained
    assert not [name for name in ran if re.match("distil|train|tune|ingest|extract.*-news", name)]
    for method in ("keyset", "setmatch"):
        rows = json.loads((demo / f"data/scores/methods/{method}.json").read_text())
        assert [row["benchmark"] for row in rows] == ["news", "mine"]
        assert rows[1]["headline"]["r@15"] >= 50


def test_a_file_added_to_a_users_folder_is_noticed(demo):
    folder = demo.parent / "my posts"
    folder.mkdir()
    shutil.copy(demo / "data/sample/posts.csv", folder)
    edit(demo, "[data/raw/posts.csv]", "[../my posts]")
    assert "trends-split" in repro(demo, "trends-split")
    (folder / "more.csv").write_text("date,text\n2024-03-04,Ferry fares rise\n")
    assert repro(demo, "trends-split") == {"trends-posts@../my posts", "trends-split"}
