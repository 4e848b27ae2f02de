import json
from statistics import fmean

import pytest

from keyset.errors import KeysetError
from stages.coverage import coverage
from stages.trends.count import count_weeks
from stages.trends.report import report
from stages.trends.split import split


@pytest.fixture
def project(tmp_path, sample, monkeypatch):
    params = {
        "trends_split": {"posts": [str(sample[0])], "searches": [str(sample[1])]},
        "trends_count": {"methods": {"tfidf": {}, "chance": {}, "every-ngram": {"top": None}}},
        "trends_report": {"development_weeks": 2, "quotations": 1, "published": True},
    }
    (tmp_path / "params.yaml").write_text(json.dumps(params))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("stages.trends.count.all_cores", lambda: 1)
    split()
    count_weeks("tfidf")
    return tmp_path


def test_the_stages_give_the_commands_figures(project, trends, sample):
    count_weeks("references")
    report()
    run = trends("--posts", sample[0], "--searches", sample[1], "--method", "tfidf")
    assert (project / "reports/trends/weekly.csv").read_bytes() == (run.folder / "weekly.csv").read_bytes()

    metrics = json.loads((project / "reports/trends-metrics.json").read_text())
    nouk = [float(row["nouk_at_budget"]) for row in run.weekly if row["method"] == "tfidf"]
    assert metrics["equal_budget"]["tfidf"]["nouk"] == fmean(nouk)
    assert metrics["equal_budget_held_out"]["tfidf"]["nouk"] == fmean(nouk[2:])

    public, full = ((project / folder / "report.md").read_text() for folder in ("reports/trends", "data/trends/report"))
    assert public.count("“") == 1 < full.count("“")
    assert "## The last 2 weeks alone" in public
    assert "| `tfidf` minus |" in public


def test_the_coverage_stage_scores_the_tiers(project):
    rows = ["03,Storm Ilsa,yes", "03,lottery results,no", "10,ferry strike,no", "10,lottery results,yes", "10,x,unsure"]
    (project / "labels.csv").write_text("week,query,covered\n" + "".join(f"2024-03-{row}\n" for row in rows))
    (project / "params.yaml").write_text('coverage: {labels: labels.csv, development_weeks: ["2024-03-03"]}')
    coverage()
    found = json.loads((project / "reports/coverage.json").read_text())
    shares = {name: [part[x] for x in ("false_none", "gaps_kept", "covered_right")] for name, part in found.items()}
    assert shares == {"all": [50, 50, 50], "development": [0, 100, 100], "held_out": [100, 0, 0]}


def test_a_method_without_a_stage_is_named(project):
    with pytest.raises(KeysetError, match="No stage has counted chance"):
        report()
