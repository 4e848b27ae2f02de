import json
import shutil
from pathlib import Path

import pytest

from keyset import Extractor
from keyset.bulk.extraction import extract_stream
from keyset.cli.extraction_options import Device, method_settings, recipe_of
from keyset.model.weights import SHIPPED
from keyset.records import Document

ENGLISH = "Heat pumps cut the cost of warm water. A heat pump needs less power than a gas boiler."
FRENCH = "Les pompes à chaleur réduisent la facture des ménages, et les nouveaux journaux locaux en parlent souvent."
CHINESE = "珊瑚礁在海洋热浪中大面积白化，科学家正在研究恢复的方法。"
FAST = ("--method", "fast")


@pytest.fixture
def table(keyset):
    rows = [f'{key},x,"{text}"' for key, text in [("a", ENGLISH), ("b", FRENCH), ("c", CHINESE), ("d", CHINESE)]]
    Path("in.csv").write_text("\n".join(["id,Language,text", *rows]), encoding="utf-8")
    return "in.csv"


def lines(out):
    return list(map(json.loads, out.splitlines()))


def test_each_documents_language_and_one_warning_for_those_not_served(keyset, table):
    status, out, err = keyset(
        "extract", table, *FAST, "--show-language", "--keep-column", "language", "--format", "jsonl"
    )
    assert [(row["language"], row["input_language"]) for row in lines(out)] == [
        (code, "x") for code in ("en", "fr", "zh", "zh")
    ]
    assert (status, err.count("Warning")) == (0, 1)
    assert "2 documents, starting with 'c' (zh), 'd' (zh)." in err


def test_a_named_language_holds_for_every_document(keyset, table):
    _, out, err = keyset("extract", table, *FAST, "--language", "FR", "--show-language", "--format", "csv")
    assert ([*dict.fromkeys(line.rpartition(",")[2] for line in out.splitlines())], err) == (["language", "fr"], "")


def test_top_auto_and_a_vocabulary_are_the_librarys(keyset):
    Path("one.txt").write_text(ENGLISH)
    Path("terms.csv").write_text("gas boilers,solar panel\n")

    def phrases(*options):
        (row,) = lines(keyset("extract", "one.txt", *FAST, "--format", "jsonl", *options).out)
        return [each["text"] for each in row["keyphrases"]]

    assert phrases("--top", "auto") == [each.text for each in Extractor("fast").extract(ENGLISH, top="auto")[0]]
    assert phrases("--vocabulary", "terms.csv") == ["gas boiler"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--language", "klingon"], "must be auto or one of"),
        (["--top", "many"], "neither auto nor"),
        (["--method", "tfidf", "--top", "auto"], "--top auto is for the methods keyset and fast"),
        (["--method", "tfidf", "--vocabulary", "terms.txt"], "--vocabulary is for the methods"),
        (["--method", "tfidf", "--weights", "."], "--weights is for the methods"),
        (["--vocabulary", "empty.txt"], "has no terms"),
        (["--vocabulary", "terms.txt", "--output", "terms.txt"], "is also an input"),
        (["--weights", "missing"], "missing does not exist"),
    ],
)
def test_bad_steering_is_refused(keyset, table, options, message):
    Path("terms.txt").write_text("heat pump")
    Path("empty.txt").touch()
    status, out, err = keyset("extract", table, *options)
    assert (status > 0, out) == (True, "")
    assert message in err


def test_a_changed_vocabulary_or_weights_folder_does_not_resume(tmp_path):
    terms, weights = tmp_path / "terms.txt", shutil.copytree(SHIPPED, tmp_path / "weights")

    def is_reused():
        settings, reused = method_settings(["fast"], None, None, weights)["fast"], []
        recipe = recipe_of("fast", 3, settings, None, Device.cpu, vocabulary=[terms])
        on_shard = lambda _, found: reused.append(found)  # noqa: E731
        list(extract_stream([Document("a", ENGLISH)], recipe, shard_folder=tmp_path, on_shard=on_shard))
        return reused[0]

    terms.write_text("heat pump")
    assert [is_reused(), is_reused()] == [False, True]
    terms.write_text("gas boiler")
    assert [is_reused(), is_reused()] == [False, True]
    card = weights / "weights.json"
    card.write_text(card.read_text() + "\n")
    assert not is_reused()


def test_evaluate_stems_by_each_documents_language(keyset):
    Path("gold.csv").write_text(f'text,keyphrases\n"{FRENCH}",journal local\n{ENGLISH},heat pumps\n', encoding="utf-8")
    Path("p.csv").write_text("keyphrases\njournaux locaux\nHeat pump\n")
    command = "evaluate", "gold.csv", "--predictions", "p.csv"
    assert json.loads(keyset(*command, "--format", "json").out)["p.csv"]["f1@5"] == 100
    assert json.loads(keyset(*command, "--format", "json", "--language", "en").out)["p.csv"]["f1@5"] == 50
    assert "Snowball stem in the documents that are not English (fr: 1)" in keyset(*command).out
