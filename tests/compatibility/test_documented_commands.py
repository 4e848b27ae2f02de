"""Every command, flag and kind of input in the documentation of release df10c21."""

import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure

MINILM = "Xenova/all-MiniLM-L6-v2"
TEXT = "Tidal turbines turn strong currents into steady power."
QUICK = "--method tfidf --jobs 1"
METRICS = ["week", "method", "nouk", "lrap", "kendall", "spearman", "ndcg", "cosine_distance"]


def rows(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()))


def records(out):
    return {row["id"]: [each["text"] for each in row["keyphrases"]] for row in map(json.loads, out.splitlines())}


def test_version_help_and_exit_status(keyset):
    assert keyset("--version").startswith("keyset ")
    assert all(name in keyset("-h") for name in ("extract", "evaluate", "trends", "benchmark"))
    keyset("extract --no-such-flag", status=2)
    keyset("extract absent.txt", status=1)


def test_every_kind_of_input(keyset, monkeypatch):
    Path("notes").mkdir()
    for name in ("a.txt", "notes/b.md"):
        Path(name).write_text(TEXT)
    page = Figure()
    page.text(0, 0.5, TEXT)
    page.savefig("c.pdf")
    table = pd.DataFrame({"id": ["007"], "text": [TEXT]})
    table.to_csv("t.csv", index=False)
    table.to_csv("t.tsv", index=False, sep="\t")
    table.to_json("t.jsonl", orient="records", lines=True)
    table.to_json("t.json", orient="records")
    table.to_parquet("t.parquet")
    table.to_excel("t.xlsx", index=False)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(TEXT.encode()))))

    found = records(keyset(f"extract a.txt notes c.pdf - {QUICK} --format jsonl"))
    assert "Tidal turbines" in found["a.txt"]
    assert found == dict.fromkeys(["a.txt", "notes/b.md", "c.pdf", "-"], found["a.txt"])
    for name in Path().glob("t.*"):
        assert records(keyset(f"extract {name} {QUICK} --format jsonl")) == {"007": found["a.txt"]}


def test_every_flag_of_extract(keyset):
    Path("t.csv").write_text(f"Key,Title,Body\nключ,Salmon migration,{TEXT}\n", encoding="cp1251")
    Path("one.txt").write_text("turbine")
    Path("two.csv").write_text("current")
    out = keyset(
        "extract t.csv --text-column Title --text-column Body --id-column Key --encoding cp1251 --method fast --top 2 "
        f"--block one.txt --block two.csv --model {MINILM} --device cpu --set names=true --set weights=null "
        "--jobs 1 --format jsonl"
    )
    phrases = records(out)["ключ"]
    assert 1 <= len(phrases) <= 2
    assert not any("turbines" in each or "currents" in each for each in phrases)


def test_every_output(keyset):
    for name in ("jsonl", "csv", "parquet", "html"):
        assert keyset(f"extract labelled.jsonl {QUICK} --top 15 --output now.{name}") == ""
    assert records(Path("now.jsonl").read_text("utf-8")) == records(Path("predictions.jsonl").read_text("utf-8"))
    assert Path("now.csv").read_bytes() == Path("predictions.csv").read_bytes()
    assert pd.read_parquet("now.parquet").columns.tolist() == ["id", "keyphrases"]
    assert "<mark" in Path("now.html").read_text("utf-8")
    assert keyset(f"extract labelled.jsonl {QUICK} --format table").splitlines()[0] == "007"


def test_every_flag_of_evaluate(keyset):
    Path("t.csv").write_text(f"Key,Body,Tags\n007,{TEXT},tidal turbines; steady power\n")
    Path("other.csv").write_text("id,keyphrases\n007,steady power; tidal turbine\n")
    Path("block.txt").write_text("lottery")
    table = "t.csv --text-column Body --id-column Key --keyphrases-column Tags --encoding utf-8 --jobs 1"
    out = keyset(
        f"evaluate {table} --method tfidf --method yake --set tfidf.max_words=2 --block block.txt --device cpu "
        "--predictions other.csv --format json"
    )
    scores = json.loads(out)
    assert set(scores) == {"tfidf", "yake", "other.csv"}
    assert scores["other.csv"]["r@5"] == 100
    assert "keyset" in keyset(f"evaluate {table} --model {MINILM} --format table")


def test_every_flag_of_benchmark(keyset):
    options = "--method tfidf --limit 1 --runs 1 --text-column text --device cpu --encoding utf-8 --output timings"
    assert "tfidf" in keyset(f"benchmark labelled.jsonl {options}")
    assert {"speed.md", "speed.png"} <= {path.name for path in Path("timings").iterdir()}


def test_every_flag_of_trends(keyset):
    Path("exports").mkdir()
    Path("exports/more.csv").write_text("When,Who,What\n05/03/24,Harbour Post,Storm Ilsa closes the Marlow Bridge\n")
    Path("relatedQueries.csv").write_text("Category: All categories\n\nTOP\nstorm ilsa,100\nlottery,<1\n")
    Path("block.txt").write_text("bridge")
    keyset(
        "trends --posts exports --searches relatedQueries.csv --week 2024-03-05 --output out --method tfidf "
        "--method rake --top 5 --budget 2 --stem --block block.txt --no-references --set tfidf.max_words=2 --jobs 1 "
        "--timezone Europe/London --week-starts monday --first 2024-03-01 --last 2024-03-31 --date-column When "
        "--text-column What --outlet-column Who --date-order dmy --encoding utf-8"
    )
    weekly = rows("out/weekly.csv")
    assert [(row["week"], row["method"]) for row in weekly] == [("2024-03-04", "tfidf"), ("2024-03-04", "rake")]
    assert list(weekly[0])[:8] == METRICS
    assert {"report.md", "queries.csv", "weeks.csv", "archive"} <= {path.name for path in Path("out").iterdir()}


@pytest.mark.parametrize(
    ("options", "methods"),
    [
        (f"--posts posts.csv --model {MINILM}", ["keyset", "chance", "every-ngram"]),
        (
            "--posts posts.csv --method keybert-daily --method keybert-weekly --no-references",
            ["keybert-daily", "keybert-weekly"],
        ),
        ("--keywords counts.csv", ["keywords"]),
    ],
)
def test_the_routes_of_trends(keyset, options, methods):
    Path("counts.csv").write_text("date,keyword,count\n2024-03-05,storm ilsa,4\n")
    keyset(f"trends {options} --searches searches.csv --last 2024-03-09 --jobs 1 --output out")
    assert [row["method"] for row in rows("out/weekly.csv")] == methods
