from datetime import date

import pytest

from keyset import KeysetError
from keyset.readers.files import InputWarning
from keyset.readers.searches import Search, SearchOptions, read_searches

SUNDAY, WEDNESDAY = date(2021, 3, 7), date(2021, 3, 10)
TOP = "TOP\nferry,100\nflood,40\nferry,9\nchess,<1\n"
WEIGHTS = {"ferry": 100, "flood": 40, "chess": 0.5}
EXPLORE = '"query","search interest","increase percent"\n"ferry",100,"60%"\n'


@pytest.fixture
def searches(skipped):
    return lambda path, **options: list(read_searches(path, SearchOptions(**options), skipped))


def feed(namespace, *items):
    body = "".join(
        f"<item><title>{query}</title><ht:approx_traffic>{traffic}</ht:approx_traffic>"
        "<pubDate>Sat, 6 Mar 2021 20:00:00 -0700</pubDate></item>"
        for query, traffic in items
    )
    return f'<?xml version="1.0"?><rss xmlns:ht="urn:{namespace}"><channel><title>Daily</title>{body}</channel></rss>'


@pytest.mark.parametrize(
    "content",
    [
        f'Category: All categories\n{TOP}\nRISING\nlibrary,"+5,000%"\n',
        f"Categoria: Todas\n{TOP}\nEM ASCENSÃO\nlibrary,36\n",
        f"Category: All categories\n{TOP}library,Breakout\nschool,Mais 2.000%\n",
        f"Category: All categories,\r\n{TOP.replace('TOP', 'TOP,')},\nRISING,\nlibrary,3650%\n",
        f"Category: All\n{TOP.replace(',', ';').replace('flood', chr(10) + 'flood')}",
    ],
)
def test_only_the_top_rows_of_a_related_export_count(write, searches, skipped, content):
    found = searches(write("relatedQueries 2021-03-07.csv", content))
    assert found == [Search(SUNDAY, query, weight, "weekly") for query, weight in WEIGHTS.items()]
    assert not skipped


@pytest.mark.parametrize(
    ("name", "title", "day"),
    [
        ("related.csv", '"flu: (3/7/21 - 3/13/21, Australia)"', WEDNESDAY),
        ("related.csv", '"flu: (04/03/2021 - 10/03/2021, Australia)"', SUNDAY),
        ("2021-03-07_2021-03-13.csv", "", WEDNESDAY),
        ("2021-03-07/related.csv", "", SUNDAY),
        ("2021-03-07.csv", '"flu: (7/3/64 - 13/3/64, Thailand)"', SUNDAY),
    ],
)
def test_the_week_of_an_export(write, searches, name, title, day):
    assert {each.day for each in searches(write(name, f"Category: All\n{title}\n\n{TOP}"))} == {day}


def test_an_undated_export_needs_a_week_of_its_own(write, searches, tmp_path):
    path = write("relatedQueries.csv", TOP)
    with pytest.raises(KeysetError, match=r"which week.*--week"):
        searches(path)
    assert searches(path, week=SUNDAY)[0].day == SUNDAY
    write("relatedQueries (1).csv", TOP)
    with pytest.raises(KeysetError, match="can date only one"):
        searches(tmp_path, week=SUNDAY)


def test_explore_exports(write, searches, skipped):
    top = write("week/searched_with_top-queries_AU_20210307-0900_20210314-0900.csv", EXPLORE)
    rising = write("week/searched_with_rising-queries_AU_20210307-0900_20210314-0900.csv", EXPLORE)
    assert searches(top) == searches(top.parent) == [Search(WEDNESDAY, "ferry", 100, "weekly")]
    assert skipped == {"file of rising queries": 1}
    with pytest.raises(KeysetError, match="rising"):
        searches(rising)
    with pytest.raises(KeysetError, match="90 days, which is not a week"):
        searches(write("searched_with_top-queries_AU_20210101-0900_20210401-0900.csv", EXPLORE))


def test_an_item_in_several_snapshots_counts_once_at_its_highest(write, searches, tmp_path):
    write("1.xml", feed("old", ("ferry", "5,000+"), ("R&amp;B", "200+")))
    write("2.xml", feed("new", ("ferry", "20000+")))
    write("3.xml", feed("new", ("ferry", "10000+")))
    write("4.xml", feed("new"))
    assert searches(tmp_path) == [
        Search(SUNDAY, "ferry", 20_000, "sampled", 3),
        Search(SUNDAY, "R&B", 200, "sampled", 3),
    ]
    assert searches(tmp_path, timezone="America/Denver")[0].day == date(2021, 3, 6)


def test_trending_now(write, searches):
    content = '"Trends","Search volume","Started"\n"ferry","100K+","March 6, 2021 at 9:10:00\u202fPM UTC-4"\n'
    assert searches(write("trending.csv", content)) == [Search(SUNDAY, "ferry", 100_000, "sampled", 1)]


def test_an_hourly_rank_is_its_columns_name(write, searches):
    path = write("hourly.csv", "What,0,Date,Hour,19,1\nGoogle,ferry,2021-03-07,2,chess,\n")
    assert searches(path, timezone="Australia/Brisbane") == [
        Search(SUNDAY, "ferry", 20, "sampled", 2),
        Search(SUNDAY, "chess", 1, "sampled", 2),
    ]
    assert searches(path)[0] == Search(date(2021, 3, 6), "ferry", 20, "sampled", 16)


def test_a_plain_table(write, searches, skipped):
    rows = ["Week;Query;Weight", "2021-03-07 - 2021-03-13;null;12,5", "2021-03-07T00:00Z;007;1 400", "2021-03-07;x;n/a"]
    found = searches(write("s.csv", "\n".join(rows)), timezone="America/Denver")
    assert found == [Search(SUNDAY, "null", 12.5, "weekly"), Search(SUNDAY, "007", 1400, "weekly")]
    assert skipped == {"unreadable weight": 1}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("s.csv", "week;query;weight\n2021-03-07;ferry;1.400\n", "thousands or for decimals"),
        ("s.csv", "week\tquery\tweight\n2021-03-07\tferry\t5.000\n", "thousands or for decimals"),
        ("s.csv", "week,query\n2021-03-07,ferry\n", "no weight column"),
        ("s.csv", "a,b\n1,2\n", "neither a Google Trends export nor"),
        ("2021-03-07.csv", "Category: All\nRISING\nferry,+50%\n", "rising"),
        ("s.xml", "<html><body>Too many requests</body></html>", "not an RSS feed"),
        ("s.xml", '<!DOCTYPE rss [<!ENTITY a "b">]><rss><channel>&a;</channel></rss>', "cannot be read as an RSS"),
    ],
)
def test_bad_searches_name_their_cause(write, searches, name, content, message):
    with pytest.raises(KeysetError, match=message):
        searches(write(name, content))


@pytest.mark.filterwarnings("ignore::keyset.readers.files.InputWarning")
@pytest.mark.parametrize(
    ("pattern", "refusal", "count", "first"),
    [
        ("relatedQueries_nokeyword.csv", "which week", 25, ("youtube", 100)),
        ("relatedQueries_nokeyword_resaved.csv", "which week", 25, ("facebook", 100)),
        ("relatedEntities_pt_nokeyword.csv", "which week", 21, ("Tempo", 100)),
        ("relatedQueries_keyword_US.csv", "not a week", 25, ("airpod case", 100)),
        ("relatedEntities_lt1.csv", "not a week", 19, ("AirPods", 100)),
        ("relatedQueries_th.csv", "not a week", 25, ("lol build", 100)),
        ("searched_with_top-*", "not a week", 50, ("the blur", 100)),
        ("trending_now_US.csv", None, 25, ("eggs recalled salmonella", 100_000)),
        ("rss-2023.xml", None, 2, ("F1", 5000)),
        ("rss-2026.xml", None, 3, ("mtg warhammer 40k reprint", 200)),
    ],
)
def test_specimens(shared, searches, skipped, pattern, refusal, count, first):
    (path,) = (shared / "formats").glob(pattern)
    if refusal:
        with pytest.raises(KeysetError, match=refusal):
            searches(path)
    found = searches(path, week=SUNDAY)
    assert (len(found), (found[0].query, found[0].weight)) == (count, first)
    assert not skipped


@pytest.mark.parametrize(
    ("separator", "cells", "weights"),
    [
        ("\t", ["1,000", "0,640"], [1, 0.64]),
        ("\t", ["1.000", "0.64"], [1, 0.64]),
        (";", ["1.400", "12,5"], [1400, 12.5]),
        (";", ["1.400", "2.000.000"], [1400, 2_000_000]),
        (",", ['"1,400"', "1.400"], [1400, 1.4]),
        (",", ['"1,000"', '"0,640"'], [1, 0.64]),
        (",", ["100%", "64 %"], [100, 64]),
    ],
)
def test_a_column_of_weights_has_one_decimal_mark(write, searches, separator, cells, weights):
    rows = [["week", "query", "weight"], *(["2021-03-07", f"q{at}", cell] for at, cell in enumerate(cells))]
    assert [each.weight for each in searches(write("s.csv", "\n".join(map(separator.join, rows))))] == weights


def test_a_week_that_dates_nothing_is_noted(write, searches):
    with pytest.warns(InputWarning, match="--week was not used"):
        assert searches(write("2021-03-07.csv", TOP), week=date(2022, 1, 2))[0].day == SUNDAY
