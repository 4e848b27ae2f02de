"""One entry in params.yaml takes a user's table through to the report's tables."""

import json
from pathlib import Path

import pandas as pd
import pytest

from keyset.tables import read_documents
from stages.benchmark import benchmark
from stages.extract import extract
from stages.reports.benchmarks import parts, results
from stages.reports.benchmarks.comparison import Comparison
from stages.reports.benchmarks.figure import draw_results
from stages.run import benchmark_path
from stages.score import score_method

TEXTS = ["Tidal turbines turn strong currents into power.", "Grain prices rose after a poor wheat harvest."]


@pytest.fixture
def scores(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"text": TEXTS, "keyphrases": ["tidal turbines; fish", "grain prices; bread"]}).to_csv("a.csv")
    pd.DataFrame({"id": [7, 7], "Body": TEXTS, "Tags": ["sea; fish", "farms; bread"]}).to_excel("my labels.xlsx")
    mine = {"table": "my labels.xlsx", "text_columns": ["Body"], "keyphrases_column": "Tags"}
    settings = {"benchmarks": {"inspec": {"table": "a.csv"}, "mine": mine}, "methods": {"rake": {"max_words": 1}}}
    Path("params.yaml").write_text(json.dumps(settings))
    for name in settings["benchmarks"]:
        benchmark(name)
        extract("tfidf", name)
        extract("rake", name)
    score_method("tfidf")
    score_method("rake")
    return Comparison.read(["tfidf", "rake"])


def cells(table):
    return {row[0]: row[1:] for row in (line[2:-2].split(" | ") for line in table.splitlines())}


def test_it_is_scored_and_rows_that_share_an_id_stay_apart(scores):
    assert len({each.id for each in read_documents(benchmark_path("mine"), "test")}) == 2
    assert {name: own["tfidf"]["r@15"] for name, own in scores.metrics().items()} == {"inspec": 50, "mine": 0}


def test_the_published_rows_and_the_mean_stay(scores):
    table = cells(results.headline_table(scores))
    assert table["Method"] == ["inspec", "mine", "Mean of inspec", "`tfidf` leads by (paired)"]
    assert table["setmatch, published"] == ["33.5 / 40.6 / 42.1", "", "38.8", ""]
    mean = f"{scores.at_cutoffs('headline').loc['tfidf', 'inspec'].mean():.1f}"
    assert [table["`tfidf`"][2].split()[0], table["`rake`"][3].split()[0]] == [mean, f"+{mean}"]
    assert cells(results.protocol_table(scores, "repeats"))["jointgl, published"][1] == ""
    assert cells(results.protocol_table(scores, "present"))["`tfidf`"][1] == ""  # none of its gold is in the text
    assert list(cells(results.interval_table(scores, "mine")))[2:] == ["`tfidf`", "`rake`"]
    draw_results(scores, Path("results.png"))
    assert Path("results.png").stat().st_size > 5000


def test_recall_has_published_figures_only_where_they_exist():
    own = {"r@50": 0.5, "r@m": 0.75, "size": 20}
    table = cells(parts.recall_table({"a1-512": {"inspec": own, "mine": own}, "b1-512": {}}, ["inspec", "mine"]))
    assert table["`a1-512`"] == ["0.500 / 0.750 (20); published 0.535 / 0.536", "0.500 / 0.750 (20)"]
    assert "`b1-512`" not in table
