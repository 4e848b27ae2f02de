"""`make demo`: the real dvc.yaml, run by the real DVC on the bundled sample."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def run(folder, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ended = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout[-3000:] + ended.stderr[-3000:]
    return ended.stdout


@pytest.fixture(scope="module")
def demo(root, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    for name in ("Makefile", "dvc.yaml", "params.yaml", ".dvcignore"):
        shutil.copy(root / name, clone)
    for name in ("pipeline", "profiles", "data/sample"):
        shutil.copytree(root / name, clone / name)
    assert ".demo/reports/results.md" in run(clone, "make", "--old-file=.venv/.installed", "demo")
    return clone / ".demo"


def test_the_reports(demo):
    metrics = json.loads((demo / "reports/metrics.json").read_text())
    assert list(metrics) == ["papers", "news"]
    assert {"keyset", "fast", "setmatch", "jointgl", "keybert", "yake", "rake", "tfidf"} <= set(metrics["news"])
    assert metrics["news"]["keyset"]["f1@5"] > 30
    assert "fitted to development labels" in (demo / "reports/results.md").read_text()
    assert "NOUK" in (demo / "reports/trends/report.md").read_text()


def test_the_shipped_weights_are_left_alone(root, demo):
    name = "pipeline/keyset/model/shipped/scalars.json"
    assert (demo.parent / name).read_text() == (root / name).read_text() != (demo / name).read_text()


def test_plots(demo):
    run(demo, "dvc", "plots", "show")
    page = (demo / "dvc_plots/index.html").read_text()
    assert all(title in page for title in ("Mean F1", "held-out titles", "teacher"))


def test_only_what_a_change_touches_runs_again(demo):
    assert "Running stage" not in run(demo, "dvc", "repro")
    settings = demo / "params.yaml"
    settings.write_text(settings.read_text().replace("rake: {max_words: 3}", "rake: {max_words: 1}"))
    ran = set(re.findall("Running stage '(.+)'", run(demo, "dvc", "repro")))
    assert ran == {"extract@rake-papers", "extract@rake-news", "score", "report"}
