from collections import Counter

import pytest

from keyset.readers.files import InputWarning
from keyset.readers.searches import SearchOptions, read_searches
from keyset.trends.top_searches import searches_by_week
from keyset.trends.weeks import Calendar


def top(*paths, skipped=None):
    rows = read_searches(paths, SearchOptions(timezone="UTC"), Counter() if skipped is None else skipped)
    (week,) = searches_by_week(rows, Calendar.of(None, "sunday")).values()
    return week.top(25)


@pytest.mark.parametrize("column", ["date", "Day", "week"])
def test_a_querys_days_add_up_and_an_overlapping_day_counts_once(write, column):
    first = write("a.csv", f"{column},query,weight\n2024-03-04,storm,100\n2024-03-04,ferry,60\n2024-03-05,ferry,60\n")
    second = write("b.csv", f"{column},query,weight\n2024-03-05,Ferry,60\n2024-03-06,ferry,60\n")
    assert top(first, second) == {"ferry": 180, "storm": 100}


def test_two_lists_of_one_week_do_not_add_up(write):
    lists = [write(f"{day}.csv", f"week,query,weight\n2024-03-0{day},ferry,{day}\n") for day in (3, 4)]
    assert top(*lists) == {"ferry": 4}


def test_two_weights_for_one_day_get_a_warning(write):
    with pytest.warns(InputWarning, match="several weights for 'ferry' on 2024-03-04"):
        assert top(write("s.csv", "date,query,weight\n2024-03-04,ferry,5\n2024-03-04,ferry,7\n")) == {"ferry": 7}


def test_an_hour_in_two_files_counts_once(write, skipped):
    first = write("a.csv", "Date,Hour,0\n2024-03-04,1,storm\n2024-03-05,1,ferry\n")
    second = write("b.csv", "Date,Hour,0\n2024-03-05,01,ferry\n2024-03-06,1,power\n")
    assert top(first, second, skipped=skipped) == {"storm": 100, "ferry": 100, "power": 100}
    assert skipped == {"repeat of an hour's list": 1}


def test_a_trend_in_two_inputs_counts_once(write):
    header, ferry = "Trends,Search volume,Started\n", "ferry,100K+,2024-03-05 14:30\n"
    first = write("a.csv", header + "storm,100K+,2024-03-04 14:30\n" + ferry)
    assert top(first, write("b.csv", header + ferry)) == {"storm": 100, "ferry": 100}


def test_a_week_knows_whether_it_rests_on_the_feed(write, skipped):
    item = "<title>ferry</title><approx_traffic>200+</approx_traffic><pubDate>2024-03-05</pubDate>"
    feed = write("feed.xml", f"<rss><channel><item>{item}</item></channel></rss>")
    table = write("now.csv", "Trends,Search volume,Started\nferry,100K+,2024-03-12\n")
    weeks = searches_by_week(read_searches([feed, table], SearchOptions(), skipped), Calendar.of(None, "sunday"))
    assert [week.from_feed for week in weeks.values()] == [True, False]
