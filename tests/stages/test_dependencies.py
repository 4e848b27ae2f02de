"""The derived dependencies: current, complete and narrow."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stages import params
from stages.dependencies import derived_files, write_dependencies

BASELINES = ("extract", "extract_keybert", "extract_jointgl", "trends-count")


def stages():
    return {name: stage.get("do", stage) for name, stage in params.load(Path("dvc.yaml"))["stages"].items()}


def module(stage):
    return stage["cmd"].split()[2]


@pytest.fixture(autouse=True)
def at_the_root(root, monkeypatch):
    monkeypatch.chdir(root)


@pytest.fixture
def copy(root, tmp_path, monkeypatch):
    for name in ("dvc.yaml", "params.yaml"):
        shutil.copy(root / name, tmp_path)
    shutil.copytree(root / "pipeline", tmp_path / "pipeline", ignore=shutil.ignore_patterns("*.safetensors", "*.pyc"))
    monkeypatch.chdir(tmp_path)


def test_nothing_has_drifted():
    stale = [str(path) for path, text in derived_files().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run `make dependencies`."


def test_every_library_is_installed_under_its_name():
    assert "absent" not in params.load(Path("libraries.yaml")).values()


def test_a_new_import_becomes_a_dependency_and_goes_with_it(copy):
    write_dependencies()
    before, path = Path("dvc.yaml").read_text(), Path("pipeline/stages/candidates.py")
    source = path.read_text()
    path.write_text(source + "\n\ndef later():\n    import rapidfuzz\n    from keyset.render import markdown\n")
    write_dependencies()
    assert "pipeline/keyset/render/markdown.py" in stages()["candidates"]["deps"]
    assert "rapidfuzz" in stages()["candidates"]["params"][-1]["libraries.yaml"]
    path.write_text(source)
    write_dependencies()
    assert Path("dvc.yaml").read_text() == before


def test_a_stage_depends_on_the_corpora_that_its_settings_name():
    read = {Path(each).stem for each in stages()["train_set_function"]["deps"] if each.startswith("data/documents")}
    assert read == set(params.load()["setmatch_texts"]["corpora"])
    assert not [name for name, stage in stages().items() if {"data/documents", "data/raw"} & set(stage["deps"])]


def test_what_python_really_imports_is_listed():
    program = (
        "import sys, keyset; before = set(sys.modules); import stages.score_data; "
        "print(*(sys.modules[name].__file__ for name in set(sys.modules) - before if name.startswith('keyset.')))"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    files = {"pipeline" + file.rpartition("pipeline")[2] for file in loaded if not file.endswith("__init__.py")}
    assert len(files) > 3
    assert files <= set(stages()["score_data"]["deps"])


def test_the_default_model_reaches_no_baseline_and_no_setmatch_stage():
    apart = {name: each for name, each in stages().items() if name in BASELINES or ".setmatch." in module(each)}
    assert len(apart) > len(BASELINES)
    own = ("pipeline/keyset/model/", "pipeline/stages/model/", "data/models/keyset")
    assert {
        name: deps for name, each in apart.items() if (deps := [d for d in each["deps"] if d.startswith(own)])
    } == {}
    assert any(each.startswith("pipeline/keyset/model/") for each in stages()["extract_keyset"]["deps"])


@pytest.mark.parametrize("name", ["distil", "train", "train_set_function", "train_agent"])
def test_training_depends_on_neither_the_block_list_nor_the_benchmarks(name):
    assert not {"pipeline/keyset/text/blocklist.py", "data/benchmarks"} & set(stages()[name]["deps"])


@pytest.mark.parametrize("file", ["dvc.yaml", "experiments/dvc.yaml"])
def test_dvc_resolves_every_stage_and_finds_its_code(file):
    from dvc.repo import Repo

    with Repo() as repo:
        resolved = repo.stage.load_all(file)
    code = {Path(dep.fs_path) for stage in resolved for dep in stage.deps if dep.fs_path.endswith(".py")}
    assert len(code) > 20
    assert [path for path in code if not path.exists()] == []
