import csv
import re
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pytest

from keyset.corpus.words import words_of
from keyset.trends.archive import QueryNote
from keyset.trends.briefing import gains, nearest_keywords
from keyset.trends.report.grouping import grouped
from keyset.trends.tables import COUNTS
from tests.browser import browse

QUICK = "--method", "tfidf", "--no-references"


def batched(rows):
    return [pa.record_batch([[cell] for cell in row], schema=COUNTS.schema) for row in rows]


def test_the_nearest_keyword_shares_most_words():
    counts = [("mayor nora quill", 1, 1), ("quill", 9, 9), ("storm", 5, 5)]
    assert nearest_keywords(["Nora Quill", "lottery"], batched(counts), words_of("en")) == {
        "Nora Quill": "mayor nora quill"
    }


def test_a_gain_allows_for_a_busier_week():
    before = [("ferry", 1, 0), ("gone", 5, 0), ("weather", 10, 0)]
    now = [("ferry", 8, 0), ("storm", 3, 0), ("weather", 19, 0)]
    assert [(x.keyword, x.before, x.now) for x in gains(batched(now), batched(before), growth=2)] == [
        ("ferry", 1, 8),
        ("storm", 0, 3),
    ]


def test_fixtures_and_like_queries_are_grouped():
    queries = ["Euro 2020", "Italy vs Wales", "Tom Jones", "Tom Cruise", "Euro 2020 table", "Wales", "Spain v Poland"]
    notes = [QueryNote(query=query, weight=9 - at, covered=False) for at, query in enumerate(queries)]
    assert [[note.query for note in group.notes] for group in grouped(notes, words_of("en"))] == [
        ["Euro 2020", "Euro 2020 table"],
        ["Italy vs Wales", "Wales", "Spain v Poland"],
        ["Tom Jones"],
        ["Tom Cruise"],
    ]


def test_rising_stories_need_no_searches_and_first_sees_the_week_before(trends, sample):
    run = trends("--posts", sample[0], *QUICK, "--first", "2024-03-10", "--last", "2024-03-10")
    assert (run.status, run.weekly, [row["week"] for row in run.weeks]) == (0, [], ["2024-03-10"])
    assert "| ferry strike | 2 | 3 |" not in run.report
    assert "| northern lights | 0 | 2 |" in run.report
    assert "northern lights" in run.page


def test_the_unfinished_week_gets_a_briefing_and_no_scores(trends, posts_file, searches_file):
    today = datetime.now(UTC).date()
    posts = [(today, "A", "The storm is here"), (today + timedelta(weeks=500), "A", "A slip of the pen")]
    run = trends("--posts", posts_file(posts), "--searches", searches_file([(today, "lottery", 9)]), *QUICK)
    assert (run.status, run.weekly, [row["coverage"] for row in run.queries]) == (0, [], ["none"])
    assert re.search(r"<h1>Week of [^<]*, so far</h1>.*Biggest gaps.*lottery", run.page, re.DOTALL)
    assert run.page.count("<details") == 0


def test_a_post_from_just_before_the_week_is_noted_and_aliases_count(trends, posts_file, searches_file, tmp_path):
    posts = [("2024-02-26", "A", "Ferry strike"), ("2024-03-02", "A", "Comet seen"), ("2024-03-04", "A", "Spurs win")]
    searches = [("2024-03-03", query, 9) for query in ("comet", "ferry strike", "Tottenham")]
    (aliases := tmp_path / "aliases.txt").write_text("Spurs, Tottenham")
    run = trends("--posts", posts_file(posts), "--searches", searches_file(searches), *QUICK, "--aliases", aliases)
    assert [row["coverage"] for row in run.queries] == ["none", "none", "covered"]
    assert "comet (9, covered just before the week); ferry strike (9)." in run.report
    assert re.search(r"Just before this week:.{0,40}Comet seen", run.page, re.DOTALL)


@pytest.mark.parametrize("width", [375, 1200])
def test_the_page_in_a_browser(trends, sample, tmp_path, width):
    hostile = "<img src=x onerror=alert(1)> Easter weather " + "w" * 120
    extra = [
        [
            "2024-03-25",
            "<b>Post</b>",
            "Clocks change tonight, and here is why",
            "Clocks change",
            "https://news.example/a",
        ],
        ["2024-03-25", "A", hostile, "", "javascript:alert(1)"],
    ]
    rows = [
        [*row, "", ""] for row in list(csv.reader(sample[0].read_text().splitlines()))[1:] if "Easter" not in row[2]
    ]
    with (posts := tmp_path / "posts.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["date", "outlet", "text", "headline", "link"], *rows, *extra])
    run = trends("--posts", posts, "--searches", sample[1], *QUICK)
    page = browse(run.folder / "briefing.html", width)
    assert page.headings[:4] == ["Week of 24 March 2024", "Biggest gaps", "Rising", "Covered"]
    assert page.headings[-2:] == ["Coverage over time", "Earlier weeks"]
    assert page.links == [["Clocks change", "https://news.example/a"]]
    assert hostile in page.text and "<b>Post</b>" in page.text
    assert (page.overflows, page.loaded) == (False, [])
