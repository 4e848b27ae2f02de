import json
import subprocess
import sys

import pytest

from flows.benchmarks import benchmarks, stage_groups
from keyset.errors import KeysetError


def test_stages_are_grouped_by_their_first_word():
    names = ["fetch", "ingest@inspec", "trends-split", "ingest@duc2001", "trends-count-rake", "train_agent"]
    assert stage_groups(names) == {
        "fetch": ["fetch"],
        "ingest": ["ingest@inspec", "ingest@duc2001"],
        "trends": ["trends-split", "trends-count-rake"],
        "train": ["train_agent"],
    }


def test_dvc_runs_each_stage_once_and_the_table_is_published(project, served, monkeypatch):
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(project / "site-cache"))
    subprocess.run([sys.executable, "-m", "dvc", "init", "--no-scm", "-q"], check=True)
    (project / ".dvc/config.local").write_text("[core]\ncheck_update = false\n")
    (project / "reports").mkdir()
    stages = {
        "ingest": {"cmd": "echo ran >> runs.txt && echo '| F1 |' > scores.txt", "outs": ["scores.txt"]},
        "report": {"cmd": "cp scores.txt reports/results.md", "deps": ["scores.txt"], "outs": ["reports/results.md"]},
    }
    (project / "dvc.yaml").write_text(json.dumps({"stages": stages}))
    benchmarks()
    assert (project / "runs.txt").read_text() == "ran\n"
    assert served.artifact("benchmarks").strip() == "| F1 |"

    (project / "dvc.yaml").write_text(json.dumps({"stages": {"score": {"cmd": "exit 3"}}}))
    with pytest.raises(KeysetError, match="exited with 3"):
        benchmarks()
