import shutil
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from math import sqrt
from pathlib import Path

import pytest
from openpyxl import Workbook

import keyset

DAYS = ("2024-03-04", "2024-03-11")
POSTS = [
    ("2024-03-04", "Harbour Post", "The storm closed the bridge"),
    ("2024-03-05", "Valley Times", "The storm is over"),
    ("2024-03-06", "Valley Times", "Athletic lost to the Rovers"),
]
SEARCHES = [("2024-03-03", "Storm", 100), ("2024-03-03", "Rovers vs Athletic", 60), ("2024-03-03", "lottery", 20)]


@pytest.fixture
def tfidf(trends, posts_file, searches_file):
    def run(*options, posts=POSTS, searches=SEARCHES, **keywords):
        files = "--posts", posts_file(posts), "--searches", searches_file(searches)
        return trends(*files, "--method", "tfidf", *options, **keywords)

    return run


def test_the_report_and_the_weekly_table(tfidf):
    run = tfidf()
    assert run.status == 0
    assert ",".join(run.weekly[0]).startswith("week,method,nouk,lrap,kendall,spearman,ndcg,cosine_distance,")
    assert [(row["week"], row["method"]) for row in run.weekly] == [
        ("2024-03-03", method) for method in ("tfidf", "chance", "every-ngram")
    ]
    assert float(run.weekly[0]["nouk"]) == 2
    assert float(run.weekly[0]["cosine_distance"]) == pytest.approx(1 - 100 / sqrt(100**2 + 60**2 + 20**2))
    assert "no post covered it** (with its weight): lottery (20)." in run.report
    assert "| 1 | Valley Times 1 | “Athletic lost to the Rovers” (Valley Times) |" in run.report
    assert "| Storm | 100 | 2 | Harbour Post 1, Valley Times 1 |" in run.report
    assert (run.folder / "equal-budget.png").read_bytes().startswith(b"\x89PNG")


def test_weeks_that_lack_something_are_reported_and_never_scored(tfidf):
    today = datetime.now(UTC).date()
    run = tfidf(
        posts=[*POSTS, ("2024-03-12", "A", "A storm"), (today, "A", "A storm"), ("soon", "A", "Undated")],
        searches=[*SEARCHES, ("2024-03-17", "storm", 100), (today, "storm", 100)],
    )
    assert {row["week"] for row in run.weekly} == {"2024-03-03"}
    statuses = [row["status"].removeprefix("not scored: ") for row in run.weeks]
    assert statuses == ["scored", "no searches", "no posts", "unfinished"]
    assert "| 2024-03-24 to " in run.report
    assert "Skipped in posts: 1 (" in run.messages


def test_inputs_that_share_no_week_are_an_error_with_a_report(tfidf):
    run = tfidf(searches=[("2023-01-01", "storm", 100)])
    assert (run.status, run.weekly) == (1, [])
    assert "No week was scored" in run.messages
    assert "| 2023-01-01 | not scored: no posts |" in run.report


def test_an_undefined_metric_is_empty_counted_and_out_of_the_mean(tfidf):
    run = tfidf(
        "--no-references",
        posts=[*POSTS, ("2024-03-12", "A", "The sun")],
        searches=[*SEARCHES, ("2024-03-10", "rain", 100), ("2024-03-10", "snow", 50)],
    )
    first, second = (row["kendall"] for row in run.weekly)
    assert second == ""
    assert f"| {float(first):.3f} (1 undefined) |" in run.report


def test_keywords_from_another_tool(trends, tmp_path, searches_file):
    keywords = tmp_path / "keywords.csv"
    rows = ["2024-02-27,storm,1", "2024-03-04,Storm,3", "2024-03-05,storm ,2", "2024-03-05,lottery,1", "2024-03-05,x,9"]
    keywords.write_text("\n".join(["date,keyword,count", *rows]))
    run = trends("--keywords", keywords, "--searches", searches_file(SEARCHES))
    assert [row["keywords"] for row in run.queries] == ["5", "0", "1"]
    assert float(run.weekly[0]["lrap"]) == pytest.approx((1 / 2 + 3 / 4 + 2 / 3) / 3)
    assert "| storm | 1 | 5 |" in run.report


def test_stems_and_the_block_list_change_what_matches(tfidf, tmp_path):
    (block := tmp_path / "block.txt").write_text("storm\n")
    searches = [("2024-03-03", "storms", 100)]
    runs = [tfidf(*options, searches=searches) for options in ([], ["--stem"], ["--stem", "--block", block])]
    assert [run.queries[0]["tfidf"] for run in runs] == ["0", "2", "0"]


def test_posts_in_a_language_that_the_method_does_not_serve_get_one_warning(tfidf):
    foreign = [(day, "A", "Die Fähre bleibt wegen des starken Sturms heute geschlossen") for day in DAYS]
    run = tfidf(posts=foreign, searches=[(day, "sturm", 100) for day in DAYS])
    assert run.status == 0
    assert run.messages.count("Warning: Some text does not look like English") == 1


@pytest.mark.parametrize(("language", "found"), [("auto", "1"), ("fr", "1"), ("en", "0")])
def test_stems_and_coverage_follow_the_language(trends, posts_file, searches_file, language, found):
    posts = posts_file([("2024-03-04", "A", "Les journaux nationaux sont en grève contre la réforme de l'école")])
    searches = searches_file([("2024-03-03", "journal national", 100), ("2024-03-03", "reforme ecole", 50)])
    run = trends("--posts", posts, "--searches", searches, "--method", "every-ngram", "--stem", "--language", language)
    assert run.queries[0]["every-ngram"] == found
    assert [row["coverage"] == "covered" for row in run.queries] == [found == "1", True]


def test_weights_reach_the_methods_that_have_them(trends, sample, tmp_path):
    weights = shutil.copytree(Path(keyset.__file__).parent / "model/shipped", tmp_path / "tuned")
    files = "--posts", sample[0], "--searches", sample[1], "--last", "2024-03-03", "--no-references"
    run = trends(*files, "--method", "fast", "--method", "tfidf", "--weights", weights)
    assert (run.status, run.report.count("weights=")) == (0, 1)


def test_users_text_stays_text(tfidf):
    run = tfidf(
        posts=[("2024-03-04", "<b>A|B</b>", "The storm | <script>x</script> [link](y)")],
        searches=[("2024-03-03", "storm", 100), ("2024-03-03", "=SUM(A1)|<i>", 50)],
    )
    assert not [markup for markup in ("<script>", "<b>", "<i>", "[link](", "A|B", "storm | &") if markup in run.report]
    assert run.queries[1]["query"] == "'=SUM(A1)|<i>"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "bogus"], "no method 'bogus'"),
        (["--keywords", "k.csv"], "either --posts or --keywords"),
        (["--top", "1", "--budget", "2"], "more than --top 1"),
        (["--set", "yake.window=2"], "yake is not one of the methods chosen"),
        (["--first", "2024-05-01", "--last", "2024-04-01"], "Options: the first week, 2024-05-01, is after the last"),
        (["--language", "xx"], "The language must be auto or one of"),
        (["--posts", "missing.csv"], "missing.csv"),
    ],
)
def test_bad_options_get_a_message_and_no_report(tfidf, options, message):
    run = tfidf(*options)
    assert (run.status, run.report) == (1, None)
    assert message in run.messages


def test_the_default_method_needs_no_extra(sample, tmp_path):
    script = """
import sys
sys.modules.update(dict.fromkeys(["yake", "rake_nltk", "keybert", "transformers", "prefect", "dvc", "ruamel", "pooch"]))
from keyset.cli.app import main
try:
    main()
finally:
    assert "torch" not in sys.modules
"""
    files = "--posts", sample[0], "--searches", sample[1]
    subprocess.run(
        [sys.executable, "-c", script, "trends", *files, "--output", "out", "--jobs", "1"], cwd=tmp_path, check=True
    )
    assert "\n2024-03-24,keyset," in (tmp_path / "out/weekly.csv").read_text()


@pytest.mark.parametrize(
    "name", ["report.md", "weekly.csv", "queries.csv", "weeks.csv", "briefing.html", "all-keywords.png"]
)
def test_a_file_of_the_users_is_never_replaced(tfidf, tmp_path, name):
    (file := tmp_path / "out" / name).parent.mkdir()
    file.write_text("mine")
    run = tfidf()
    assert (run.status, file.read_text()) == (1, "mine")
    assert "is not keyset's" in run.messages


def test_an_earlier_output_that_is_now_an_input_is_not_replaced(tfidf):
    first = tfidf()
    second = tfidf("--searches", first.folder / "queries.csv")
    assert (second.status, second.report) == (1, first.report)
    assert "is an input" in second.messages


def test_a_run_that_scores_nothing_keeps_the_earlier_report(tfidf):
    first, second = tfidf(), tfidf(searches=[("2023-01-01", "storm", 100)])
    assert (second.status, second.report, second.weekly) == (1, first.report, first.weekly)
    assert "is unchanged" in second.messages


def test_top_caps_the_budget_and_settings_reach_their_method(tfidf):
    run = tfidf("--top", 1, "--set", "tfidf.max_words=1")
    assert run.weekly[0]["budget"] == "1"
    assert "| `tfidf` | 1 | max\\_words=1 |" in run.report


def test_sunday_lists_in_monday_weeks_get_a_warning(tfidf):
    assert "dated on Sundays" in tfidf("--week-starts", "Monday").messages
    assert "dated on Sundays" not in tfidf().messages


def test_a_rerun_that_fails_changes_no_file(tfidf, monkeypatch):
    folder = tfidf().folder
    before = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("keyset.trends.report.report.plot_over_time", full_disk)
    assert tfidf(searches=[("2024-03-03", "bridge", 100)]).status == 1
    assert {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "archive"} == before


def test_queries_sets_how_many_count_and_fixtures_are_also_left_out(tfidf):
    run = tfidf("--queries", 2, searches=[*SEARCHES[:2], ("2024-03-03", "lottery", 0.25)])
    assert [(row["query"], row["coverage"]) for row in run.queries] == [(x[1], "covered") for x in SEARCHES[:2]]
    assert (run.weekly[0]["nouk"], run.weekly[0]["nouk_without_fixtures"]) == ("1", "0")
    assert "lottery (0.25)" in tfidf(searches=[*SEARCHES[:2], ("2024-03-03", "lottery", 0.25)]).report


def test_empty_columns_are_dropped(tfidf):
    report = tfidf("--no-references", posts=[(day, "", text) for day, _, text in POSTS]).report
    assert not [name for name in ("| Outlets |", "| By outlet |", "| Note |", "| Settings |") if name in report]


@pytest.mark.parametrize(
    ("weeks", "opening"), [(6, "**Use `tfidf`.** It matched 1 of"), (2, "**`tfidf` and `rake` can't be told apart")]
)
def test_the_report_opens_with_the_method_to_use(tfidf, weeks, opening):
    days = [date(2024, 3, 3) + timedelta(weeks=number) for number in range(weeks)]
    posts, searches = [(day, "A", "The storm closed it") for day in days], [(day, "storm", 9) for day in days]
    run = tfidf("--method", "rake", "--no-references", posts=posts, searches=searches)
    assert run.report.split("\n\n")[1].startswith(opening)


def test_a_week_that_rests_on_the_feed_says_so(trends, posts_file, tmp_path):
    (feed := tmp_path / "feed.xml").write_text(
        '<rss xmlns:ht="urn:trends"><channel><item><title>storm</title><ht:approx_traffic>500+</ht:approx_traffic>'
        "<pubDate>Mon, 4 Mar 2024 09:00:00 +0000</pubDate></item></channel></rss>"
    )
    run = trends("--posts", posts_file(POSTS), "--searches", feed, "--method", "tfidf", "--no-references")
    assert all("Trending now CSV" in text for text in (run.report, run.page, run.messages))


def test_posts_and_searches_may_be_sheets_of_one_workbook(trends, tmp_path):
    book = Workbook()
    sheets = {"Old": [("date", "text"), ("2020-01-01", "Old news")], "Posts": [("date", "outlet", "text"), *POSTS]}
    for name, rows in (sheets | {"Searches": [("week", "query", "weight"), *SEARCHES]}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "all.xlsx")
    sheets = "--sheet", "Posts", "--searches-sheet", "Searches"
    run = trends("--posts", path, "--searches", path, *sheets, "--method", "tfidf", "--no-references")
    assert [(row["posts"], row["queries"]) for row in run.weekly] == [("3", "3")]


def test_escape_codes_reach_no_file(tfidf):
    run = tfidf(
        posts=[("2024-03-04", "A\x1b[31m", "The storm \x1b]0;title\x07 came")],
        searches=[("2024-03-03", "storm", 100), ("2024-03-03", "x\x1b[2J", 50)],
    )
    assert run.status == 0
    assert not [path for path in run.folder.glob("*.*") if path.suffix != ".png" and "\x1b" in path.read_text()]
