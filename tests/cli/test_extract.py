import csv
import io
import json
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from keyset import Extractor, Keyphrase
from keyset.bulk.formats import write_csv, write_jsonl, write_table
from keyset.bulk.highlights import write_html
from keyset.cli.app import COMMANDS
from keyset.records import Document
from keyset.tables import read_predictions

TEXT = "Coral reefs bleach in marine heatwaves. Reef fish then leave the coral reefs for deeper water."
TFIDF = ("--method", "tfidf")


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text(f"id,text\n007,{TEXT}\nblank,\n")
    return "in.csv"


def test_jsonl_is_the_librarys_result_in_input_order(keyset, table):
    status, out, err = keyset("extract", table, *TFIDF, "--top", 3, "--format", "jsonl")
    (phrases,) = Extractor("tfidf").extract([TEXT], top=3)
    listed = [{"text": each.text, "score": each.score, "spans": list(map(list, each.spans))} for each in phrases]
    assert list(map(json.loads, out.splitlines())) == [
        {"id": "007", "keyphrases": listed},
        {"id": "blank", "keyphrases": []},
    ]
    assert (status, err, len(listed)) == (0, "", 3)


def test_the_outputs_ending_chooses_the_format(keyset, table, tmp_path):
    for name in ("out.csv", "new/out.parquet"):
        assert keyset("extract", table, *TFIDF, "--top", 1, "--output", name) == (0, "", "")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [(row["id"], row["keyphrase"].lower()) for row in rows] == [("007", "coral reefs"), ("blank", "")]
    assert read_predictions(tmp_path / "new/out.parquet") == dict(
        zip(["007", "blank"], Extractor("tfidf").extract([TEXT, ""], top=1), strict=True)
    )
    assert not list(tmp_path.rglob(".*"))


def test_standard_input_a_block_list_and_a_setting(keyset, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    (tmp_path / "block.txt").write_text("Reef\n")
    out = keyset("extract", "-", *TFIDF, "--block", "block.txt", "--set", "max_words=2").out
    assert "marine heatwaves" in out
    assert "reef" not in out.lower()


def test_foreign_text_gets_one_plain_warning(keyset, tmp_path):
    line = "Die neuen Fahrpläne gelten ab morgen für sämtliche Züge zwischen beiden Städten.\n"
    (tmp_path / "de.csv").write_text("text\n" + line * 501, encoding="utf-8")
    status, _, err = keyset("extract", "de.csv", *TFIDF, "--jobs", 1)
    assert (status, err.count("Warning: Some text does not look like English"), err.count(".py")) == (0, 1, 0)


def test_a_folder_of_windows_files_does_not_flood_the_log(keyset, tmp_path):
    for number in range(20):
        (tmp_path / f"{number}.txt").write_text("The café’s menu", encoding="cp1252")
    status, out, err = keyset("extract", ".", *TFIDF)
    assert (status, out.count(".txt"), err.count("--encoding"), len(err.splitlines())) == (0, 20, 5, 6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt does not exist"),
        (["--method", "textrank"], "There is no method 'textrank'"),
        (["--set", "threads=2"], "threads: no such setting"),
        (["--set", "max_words"], "KEY=VALUE"),
        (["--top", "0"], "--top"),
        (["--text-column", "body", "--format", "csv"], "no text column"),
        (["--id-column", "key", "--output", "out.csv"], "no id column"),
        (["--encoding", "klingon"], "not a text encoding"),
        (["--block", "missing.txt"], "missing.txt: No such file"),
        (["--format", "parquet"], "needs --output"),
        (["--output", "out.xlsx"], "writes no .xlsx"),
        (["--output", "."], "is a folder"),
        (["--output", "in.csv/out.csv"], "cannot be written"),
        (["--output", "./in.csv"], "is also an input"),
    ],
)
def test_a_fault_gets_a_message_and_changes_nothing(keyset, table, tmp_path, arguments, message):
    before = Path(table).read_bytes()
    status, out, err = keyset("extract", table, *TFIDF, *arguments)
    assert status != 0
    assert message in err
    assert (out, list(tmp_path.iterdir()), Path(table).read_bytes()) == ("", [tmp_path / table], before)


def test_a_link_to_an_input_is_not_overwritten(keyset, table):
    Path("link.csv").symlink_to(table)
    assert "is also an input" in keyset("extract", table, *TFIDF, "--output", "link.csv").err


def written(writer, key, text, phrases):
    out = io.StringIO()
    writer([(Document(key, text), phrases)], out)
    return out.getvalue()


def test_csv_cells_are_not_formulas():
    phrases = [Keyphrase(text, -0.5) for text in ("=SUM(A1)", "+1", "-2", "@home", "a|b, c")]
    _, *rows = csv.reader(written(write_csv, "=id", "", phrases).splitlines())
    assert [row[2] for row in rows] == ["'=SUM(A1)", "'+1", "'-2", "'@home", "a|b, c"]
    assert (rows[0][0], rows[0][3]) == ("'=id", "-0.5")


def test_a_semicolon_opens_no_formula_and_ordinary_text_keeps_its_own():
    ordinary = ["rain; -5 at night; @met says", "ok ;-)", "1;-2;+3.5", "a;b"]
    phrases = [Keyphrase(text, 1) for text in ("x;=1+1", 'x; "=1', "x;-1+A1;@SUM(A1)", *ordinary)]
    _, *rows = csv.reader(written(write_csv, "id", "", phrases).splitlines())
    assert [row[2] for row in rows] == ["x;'=1+1", "x;' \"=1", "x;'-1+A1;'@SUM(A1)", *ordinary]


def test_a_terminal_obeys_nothing_in_the_table():
    out = written(write_table, "a\x1b[2J\nb", "", [Keyphrase("[red]x\x07", 1)])
    assert out == "a\\x1b[2J b\n   1     1.000  [red]x\\x07\n"


def test_a_jsonl_record_is_one_line_for_any_reader():
    write_jsonl([(Document("a\u2028b\x85", ""), "[]")], out := io.StringIO())
    (line,) = out.getvalue().splitlines()
    assert json.loads(line)["id"] == "a\u2028b\x85"


def test_html_highlights_overlapping_phrases_and_keeps_text_as_text():
    text = '<script>alert("x")</script> & more'
    phrases = [Keyphrase('alert("x")', 2, ((8, 18),)), Keyphrase("<script>alert", 1, ((0, 13),))]
    page = written(write_html, "<img src=x>", text, phrases)
    tags, pieces = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = pieces.append
    parser.feed(page)
    assert not {"script", "img", "link"} & set(tags)
    assert text in "".join(pieces)
    assert ["<script>", 'alert("x")', "</script> & more"] in [pieces[at : at + 3] for at in range(len(pieces))]


def test_help_and_version(keyset):
    assert all(name in keyset("--help").out for name in COMMANDS)
    assert keyset("--version").out.startswith("keyset 0.")


def test_one_text_file_loads_no_slow_library(tmp_path):
    (tmp_path / "one.txt").write_text(TEXT)
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    script += "from keyset.cli.app import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", script, "extract", tmp_path / "one.txt"], capture_output=True, text=True
    )
    assert "coral reefs" in run.stdout.lower(), run.stderr
    slow = {"pyarrow", "scipy", "sklearn", "nltk", "matplotlib", "torch", "wordfreq", "huggingface_hub.file_download"}
    assert not slow & set(run.stderr.split())


def test_every_block_list_counts(keyset, table, tmp_path):
    (tmp_path / "a.txt").write_text("reef")
    (tmp_path / "b.txt").write_text("heatwave")
    out = keyset("extract", table, *TFIDF, "--block", "a.txt", "--block", "b.txt").out.lower()
    assert ("reef" in out, "heatwave" in out, "water" in out) == (False, False, True)
