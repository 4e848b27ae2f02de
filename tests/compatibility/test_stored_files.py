"""What release df10c21 stored opens whole."""

import csv
import json
from dataclasses import asdict
from pathlib import Path

import pytest

from keyset import Extractor, tables
from keyset.trends.archive import read_archive
from keyset.trends.tables import COUNTS, POSTS, read_rows

ARCHIVE = Path("trends/archive")


def lines(name):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def holds(now, before):
    """Later releases may add fields, and may lose none."""
    if isinstance(before, dict):
        return all(key in now and holds(now[key], value) for key, value in before.items())
    if isinstance(before, list):
        return len(now) == len(before) and all(map(holds, now, before))
    return now == (pytest.approx(before, abs=1e-5) if isinstance(before, float) else before)


def test_documents_and_candidates():
    (before,) = lines("as-read.json")
    assert holds(list(map(asdict, tables.read_documents(Path("documents.parquet"), "test"))), before["documents"])
    sets = tables.read_candidates(Path("candidates.parquet"))["news"]
    assert holds({key: list(map(asdict, each)) for key, each in sets.items()}, before["candidates"])


def test_predictions():
    found = tables.read_predictions(Path("predictions.parquet"))
    rows = [{"id": key, "keyphrases": list(map(asdict, each))} for key, each in found.items()]
    assert holds(rows, lines("predictions.jsonl"))


@pytest.mark.parametrize("ending", ["parquet", "jsonl", "csv"])
def test_predictions_can_be_scored(keyset, ending):
    (scores,) = json.loads(keyset(f"evaluate labelled.jsonl --predictions predictions.{ending} --format json")).values()
    assert scores["r@15"] == 75


def test_a_setmatch_agent_gives_the_same_phrases():
    found = Extractor("setmatch", model="agent").extract([row["text"] for row in lines("labelled.jsonl")])
    assert holds([list(map(asdict, each)) for each in found], lines("as-read.json")[0]["agent"])


def test_the_archive_of_weeks():
    before = [json.loads(path.read_bytes()) for path in sorted(ARCHIVE.glob("weeks/*.json"))]
    records = read_archive(ARCHIVE)
    assert holds([each.model_dump(mode="json") for each in records], [_but_version(each) for each in before])
    assert [str(each.week.start) for each in records] == ["2024-03-03", "2024-03-10"]

    posts = [row for path in ARCHIVE.glob("posts/*.parquet") for row in read_rows(POSTS, path)]
    written = list(csv.reader(Path("posts.csv").read_text().splitlines()))[1:]
    assert sorted([str(day), outlet, text] for day, outlet, text, *_ in posts) == written
    for record in records:
        counts = read_rows(COUNTS, ARCHIVE / record.methods["tfidf"].counts)
        assert sum(row[1] for row in counts) == record.methods["tfidf"].all.keywords > 0


def _but_version(record):
    return {key: value for key, value in record.items() if key != "version"}


def test_a_run_carries_on_in_an_old_output_folder(keyset):
    def weekly():
        return list(csv.DictReader(Path("trends/weekly.csv").read_text().splitlines()))

    before = weekly()
    keyset("trends --posts posts.csv --searches searches.csv --method tfidf --no-references --jobs 1 --output trends")
    assert holds(weekly(), before)
    assert list(weekly()[0])[:8] == list(before[0])[:8]
