from datetime import date

import pytest

from keyset.trends.briefing import coverage, nearest_keywords, rising

DAY = date(2024, 3, 4)


@pytest.mark.parametrize(
    ("query", "text", "covered"),
    [
        ("Rovers vs Athletic", "Athletic lose to Rovers", True),
        ("power cuts", "A cut to the city's power", True),
        ("La Nina", "La Niña is here", True),
        ("US election", "The U.S. election begins", True),
        ("covid 19", "COVID-19 cases fall", True),
        ("Nora Quill", "Nora Quill’s plan", True),
        ("Nora Quill", "Quill resigns", False),
        ("art", "A party starts", False),
        ("ferry", "See https://example.org/ferry", False),
        ("???", "Anything", False),
    ],
)
def test_a_post_covers_a_query_if_it_holds_all_its_words(query, text, covered):
    assert (query in coverage([query], [(DAY, "A", text)])) == covered


def test_coverage_counts_each_outlet_and_gives_the_shortest_post():
    posts = [
        (DAY, "A", "A storm is coming"),
        (DAY, "B", "Storms\nahead"),
        (DAY, "B", "After the storm"),
        (DAY, "C", "Sun"),
    ]
    found = coverage(["storm"], posts)["storm"]
    assert (found.outlets, found.example, found.example_outlet) == ({"B": 2, "A": 1}, "Storms ahead", "B")


def test_the_nearest_keyword_shares_most_words():
    counts = [("mayor nora quill", 1, 1), ("quill", 9, 9), ("storm", 5, 5)]
    assert nearest_keywords(["Nora Quill", "lottery"], counts) == {"Nora Quill": "mayor nora quill"}


def test_a_rise_allows_for_a_busier_week():
    before = [("ferry", 1, 0), ("gone", 5, 0), ("weather", 10, 0)]
    now = [("ferry", 8, 0), ("once", 1, 0), ("storm", 3, 0), ("weather", 19, 0)]
    assert [(x.keyword, x.before, x.now) for x in rising(now, before, growth=2)] == [("ferry", 1, 8), ("storm", 0, 3)]
