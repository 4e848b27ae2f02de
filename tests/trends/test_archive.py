import json
import shutil
import subprocess
import sys
import time
from datetime import UTC, date, datetime, timedelta

import pyarrow.parquet as pq
import pytest

from keyset.errors import KeysetError
from keyset.trends.archive import read_archive, read_record
from keyset.trends.evaluation import evaluate
from keyset.trends.report.report import write_archive_report
from keyset.trends.settings import Counting, PostMethod, Sources
from keyset.trends.survey import survey
from keyset.trends.tables import COUNTS, POSTS, StoredPost, read_rows
from keyset.trends.weeks import Survey

TFIDF = Counting(methods={"tfidf": PostMethod()})
WEEKS = [date(2024, 3, day) for day in (3, 10, 17, 24)]


@pytest.fixture
def score(tmp_path, sample):
    def run(counting=TFIDF, posts=sample[0], searches=sample[1], archive="archive", only=None):
        found = survey(Sources(posts=[posts], searches=[searches]), tmp_path / archive / "posts", datetime.now(UTC))
        return evaluate(found, counting, tmp_path / archive, weeks=only and [found.weeks[only]])

    return run


def edited(path, folder, old, new):
    (copy := folder / path.name).write_text(path.read_text().replace(old, new))
    return copy


def test_a_week_is_reused_until_its_content_changes(score, sample, tmp_path):
    assert score().reused == []
    assert score(posts=edited(sample[0], tmp_path, "", "")).reused == WEEKS
    assert score(searches=edited(sample[1], tmp_path, "power cut,40", "power cut,41")).reused == WEEKS[1:]
    score()
    # The week after changes too, since its rising keywords are measured from this one.
    assert score(posts=edited(sample[0], tmp_path, "short of bread", "short of milk")).reused == [WEEKS[0], WEEKS[3]]


@pytest.mark.parametrize("change", [{"budget": 2}, {"methods": {"tfidf": PostMethod(settings={"max_words": 1})}}])
def test_a_change_of_settings_counts_again(score, change):
    before, after = score(), score(TFIDF.model_copy(update=change))
    assert after.reused == []
    assert after.records[0].methods["tfidf"].at_budget.keywords < before.records[0].methods["tfidf"].at_budget.keywords


@pytest.mark.parametrize("name", ["keyset.trends.versions.fingerprint", "keyset.trends.finishing._own_version"])
def test_a_change_of_code_scores_again(score, monkeypatch, name):
    score()
    assert score().reused == WEEKS
    monkeypatch.setattr(name, lambda *_: "changed")
    assert score().reused == []


@pytest.mark.parametrize("folder", ["posts", "counts/tfidf"])
@pytest.mark.parametrize("part", ["start", "middle", "end"])
def test_a_damaged_shard_is_made_anew(score, tmp_path, folder, part):
    whole = score().records
    shutil.rmtree(tmp_path / "archive/weeks")
    shard = min((tmp_path / "archive" / folder).glob("*.parquet"))
    content = shard.read_bytes()
    at = {"start": 4, "middle": 100, "end": len(content) - 40}[part]
    shard.write_bytes(content[:at] + b"\xff" * 40 + content[at + 40 :])
    with pytest.raises(KeysetError, match=shard.name):
        list(read_rows(POSTS if folder == "posts" else COUNTS, shard))
    with pytest.warns(UserWarning, match="was damaged"):
        assert score().records == whole


def test_an_archive_of_version_1_feeds_the_report_beside_new_weeks(score, root, tmp_path):
    archive = shutil.copytree(root / "tests/compatibility/stored/trends/archive", tmp_path / "archive")
    assert {record.version for record in read_archive(archive)} == {1}
    old = [StoredPost._make(row) for row in read_rows(POSTS, min(archive.glob("posts/*")))]
    assert old[0].text and (old[0].headline, old[0].link) == ("", "")
    score(only=2)
    write_archive_report(Survey(timezone="UTC", weeks=[]), archive)
    assert "Scored: 3 weeks" in (archive / "report.md").read_text()
    page = (archive / "briefing.html").read_text()
    assert page.count("An earlier release judged this week") == 2
    assert read_archive(archive)[0].queries[0].query in page


def test_the_lead_is_named_whatever_the_order():
    counting = Counting(methods={"chance": {}, "tfidf": {}}, lead="tfidf")
    assert (counting.lead, list(counting.methods), counting.only("chance").lead) == (
        "tfidf",
        ["tfidf", "chance"],
        "chance",
    )
    with pytest.raises(KeysetError, match="'yake' is not one of the methods"):
        Counting.parse({"methods": {"tfidf": {}}, "lead": "yake"}, where="here")


def test_one_week_alone_equals_that_week_among_all(score):
    (alone,) = score(archive="alone", only=2).records
    assert alone.rising
    assert alone == score().records[2]


def test_a_record_in_format_1_stays_readable(tmp_path):
    scores = {"keywords": 3, "frequencies": [2], "metrics": {"nouk": 0, "kendall": None}}
    stored = {
        **{"format": "trends-week", "version": 1, "key": "0", "budget": 3, "match": "exact", "lead": "rake"},
        "week": {"start": "2024-03-03", "status": "ready", "posts": 2, "queries": {"storm": 100}},
        "methods": {"rake": {"counts": "counts/rake/x.parquet", "top": None, "settings": {}, "all": scores}},
        "queries": [{"query": "storm", "weight": 100, "covered": True, "found": True}],
        "rising": None,
    }
    (path := tmp_path / "2024-03-03.json").write_text(json.dumps(stored))
    assert read_record(path).methods["rake"].all.frequencies == [2]
    assert read_record(path).queries[0].tier == "covered"
    path.write_text(json.dumps(stored | {"version": 3}))
    with pytest.raises(KeysetError, match="later release"):
        read_record(path)
    path.write_text("{")
    with pytest.raises(KeysetError, match="Move it away"):
        read_record(path)


@pytest.fixture
def command(posts_file, searches_file, tmp_path):
    weeks = [WEEKS[0] + timedelta(weeks=number) for number in range(12)]
    posts = [
        (week, "A", f"The storm closed bridge {n} near the ferry in {week:%B}") for week in weeks for n in range(300)
    ]
    searches = [(week, query, weight) for week in weeks for query, weight in [("storm", 100), ("june", 50)]]
    files = "--posts", posts_file(posts), "--searches", searches_file(searches)
    start = sys.executable, "-c", "from keyset.cli.app import main; main()", "trends", *files, "--method", "tfidf"
    return lambda output, jobs: [*start, "--no-references", "--output", tmp_path / output, "--jobs", str(jobs)]


def test_a_killed_run_resumes_and_two_runs_at_once_agree_with_one(command, tmp_path):
    archive = tmp_path / "killed/archive"
    with subprocess.Popen(command("killed", 1)) as process:
        while not list(archive.glob("weeks/*.json")):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert 0 < len(read_archive(archive)) < 12
    assert not (tmp_path / "killed/report.md").exists()
    assert all(pq.read_table(path).num_rows for path in archive.rglob("*.parquet"))
    finished = {path: path.stat().st_mtime_ns for path in [*archive.rglob("*.parquet"), *archive.rglob("*.json")]}

    subprocess.run(command("killed", 2), check=True)
    assert {path: path.stat().st_mtime_ns for path in finished} == finished

    rivals = [subprocess.Popen(command("shared", 1)) for _ in range(2)]
    assert [rival.wait() for rival in rivals] == [0, 0]
    for name in ("weekly.csv", "report.md"):
        assert (tmp_path / "killed" / name).read_bytes() == (tmp_path / "shared" / name).read_bytes()
    assert read_archive(archive) == read_archive(tmp_path / "shared/archive")
