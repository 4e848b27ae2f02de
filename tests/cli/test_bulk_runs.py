import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from keyset.bulk.extraction import SHARD_DOCUMENTS, extract_stream
from keyset.bulk.recipe import Recipe
from keyset.records import Document

SHARDS = 3
COMMAND = ["extract", "posts.csv", "--method", "tfidf"]


@pytest.fixture
def posts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "posts.csv"
    path.write_text("text\n" + "".join(f"Storm{n} floods the river towns\n" for n in range(SHARDS * SHARD_DOCUMENTS)))
    return path


@contextmanager
def stalled_run(program):
    """A real run on two workers that has finished the table's shards, and waits for standard input."""
    arguments = [*program, *COMMAND, "-", "--jobs", "2", "--output", "out.jsonl"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as run:
        try:
            for _ in range(1200):
                if sum(path.read_text().endswith("}") for path in Path().glob(".*/*.json")) == SHARDS:
                    break
                assert run.poll() is None, run.stderr.read()
                time.sleep(0.1)
            yield run
        finally:
            run.kill()


def test_a_killed_run_leaves_the_old_output_and_resumes(program, keyset, posts, tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("old")
    with stalled_run(program) as run:
        assert "Another run is writing" in keyset(*COMMAND, "--output", "out.jsonl").err
        workers = psutil.Process(run.pid).children()
    assert len(workers) >= 2
    assert output.read_text() == "old"

    cut_short = next(tmp_path.glob(".*/*.json"))
    cut_short.write_text(cut_short.read_text()[:100])
    status, _, err = keyset(*COMMAND, "--jobs", 1, "--output", "out.jsonl")
    assert (status, "1,500 documents" in err, "1,000 of them from an earlier run" in err) == (0, True, True)
    assert output.read_text() == keyset(*COMMAND, "--jobs", 1, "--format", "jsonl").out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "posts.csv"]


def test_ctrl_c_stops_quietly(program, posts):
    with stalled_run(program) as run:
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(60) == 130
        assert b"Traceback" not in run.stderr.read()
    assert not Path("out.jsonl").exists()


def test_a_closed_pipe_stops_quietly(program, posts):
    arguments = [*program, *COMMAND, "--format", "html", "--jobs", "1"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.readline() == b"<!doctype html>\n"
        run.stdout.close()
        err = run.stderr.read().decode()
    assert "Error" not in err
    assert "Traceback" not in err


def test_shards_outlast_a_bad_row_but_serve_no_other_text_or_settings(keyset, posts):
    good = posts.read_text()

    def rerun(text, *options):
        posts.write_text(good + "x" * 5_000_001)
        assert "over the limit" in keyset(*COMMAND, "--jobs", 1, "--output", "out.csv").err
        posts.write_text(text)
        return keyset(*COMMAND, "--jobs", 1, "--output", "out.csv", *options).err

    assert "1,000 of them from an earlier run" in rerun(good.replace("Storm7 ", "Cyclone "))
    assert "Cyclone" in Path("out.csv").read_text()
    assert "earlier run" not in rerun(good, "--top", 1)


def test_input_is_read_only_a_little_ahead_of_the_results():
    documents = (Document(str(n), "River towns") for n in range(100 * SHARD_DOCUMENTS))
    next(extract_stream(documents, Recipe("tfidf", 3), jobs=1))
    assert int(next(documents).id) <= 2 * SHARD_DOCUMENTS


@pytest.mark.parametrize(("languages", "told"), [((), ["River towns"]), (["en"], [])])
def test_a_language_is_told_once(monkeypatch, languages, told):
    seen = []
    monkeypatch.setattr("keyset.text.detection._detected", lambda text: seen.append(text) or "en")
    recipe = Recipe("tfidf", 3, show_language=True)
    ((document, _),) = extract_stream([Document("a", "River towns")], recipe, languages=languages)
    assert (document.columns, seen) == ((("language", "en"),), told)
