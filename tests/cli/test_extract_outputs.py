import csv
import json
import subprocess
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from keyset.render.markdown import escape
from keyset.tables import read_predictions

TFIDF = ("--method", "tfidf")
KEEP = ("--keep-column", "Year", "--keep-column", "score", "--keep-column", "keywords")


@pytest.fixture
def table(keyset):
    Path("in.csv").write_text("id,year,score,keywords,text\na,2020,-3,=ocean,Coral reefs bleach.\nb,,4,tides,\n")
    return "in.csv"


def test_kept_columns_are_in_every_format(keyset, table):
    for name in ("out.jsonl", "out.csv", "out.parquet", "out.html", "out.txt"):
        assert keyset("extract", table, *TFIDF, *KEEP, "--top", 1, "--output", name) == (0, "", "")
    kept = [
        {"Year": "2020", "input_score": "-3", "keywords": "=ocean"},
        {"Year": "", "input_score": "4", "keywords": "tides"},
    ]
    for rows in (map(json.loads, Path("out.jsonl").read_text().splitlines()), pq.read_table("out.parquet").to_pylist()):
        assert [{name: row[name] for name in kept[0]} for row in rows] == kept
    assert [row[5:] for row in csv.reader(Path("out.csv").read_text().splitlines())] == [
        list(kept[0]),
        ["2020", "-3", "'=ocean"],
        ["", "4", "tides"],
    ]
    assert all("Year: 2020" in Path(name).read_text() for name in ("out.html", "out.txt"))
    assert list(read_predictions(Path("out.parquet"))) == ["a", "b"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])
def test_kept_labels_are_not_scored_as_predictions(keyset, table, name):
    keyset("extract", table, *TFIDF, *KEEP, "--output", name)
    assert json.loads(keyset("evaluate", table, "--predictions", name, "--format", "json").out)[name]["f1@5"] == 0


@pytest.mark.parametrize("name", ["new/", "new/."])
def test_a_folders_name_makes_no_file(keyset, table, name):
    status, _, err = keyset("extract", table, *TFIDF, "--output", name)
    assert (status, "is a folder" in err, Path("new").exists()) == (1, True, False)


def test_a_page_written_into_the_input_folder_is_not_read_back(keyset):
    Path("one.txt").write_text("Coral reefs bleach.")
    for _ in range(2):
        assert keyset("extract", ".", *TFIDF, "--output", "out.html") == (0, "", "")
    Path("out.html").write_text("<p>A page of the user's</p>")
    assert "is also an input" in keyset("extract", ".", *TFIDF, "--output", "out.html").err


@pytest.mark.parametrize("form", ["table", "jsonl", "csv", "html"])
def test_no_output_holds_a_terminals_codes(keyset, form):
    code = "\x1b]0;title\x07\x9b2J\u202e"
    Path("in.csv").write_text(f"id,note,text\n{code},{code},{code} Coral reefs\n", encoding="utf-8")
    out = keyset("extract", "in.csv", *TFIDF, "--keep-column", "note", "--format", form).out
    assert "title" in out
    assert not set("\x1b\x07\x9b\u202e") & set(out + escape(code))


def test_a_huge_top_is_every_phrase(keyset, table):
    assert keyset("extract", table, *TFIDF, "--top", "9" * 20) == keyset("extract", table, *TFIDF, "--top", 100)


def test_a_closed_pipe_is_not_a_fault(program, tmp_path):
    (tmp_path / "in.csv").write_text("text\n" + "Coral reefs bleach.\n" * 400)
    command = [*program, "extract", tmp_path / "in.csv", *TFIDF]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)
