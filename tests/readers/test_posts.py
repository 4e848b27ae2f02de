import json
from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from keyset import KeysetError
from keyset.readers.files import InputWarning
from keyset.readers.keywords import read_keywords
from keyset.readers.posts import PostOptions, read_posts

MOMENT = datetime(2021, 3, 14, 18, 30, tzinfo=UTC)


@pytest.fixture
def posts(skipped):
    return lambda path, **options: list(read_posts(path, PostOptions(**options), skipped))


@pytest.fixture
def dates(write, posts):
    def read(*spellings, **options):
        path = write("p.csv", "date,text\n" + "".join(f'"{each}",news\n' for each in spellings))
        return [post.published for post in posts(path, **options)]

    return read


@pytest.mark.parametrize(
    "spelling",
    [
        "2021-03-14T18:30:00Z",
        "2021-03-14 18:30",
        "2021-03-15T00:00:00+0530",
        "2021-03-14 14:30:00 EDT",
        "2021-03-14 19:30:00 CET",
        "2021/03/14 18:30",
        "14/03/2021 18:30",
        "3/14/21 6:30 PM",
        "14.03.2021 18:30:00",
        "14 March 2021 18:30",
        "Sun, 14 Mar 2021 11:30:00 -0700",
        "Sun Mar 14 18:30:00 +0000 2021",
        "Sun Mar 14 14:30:00 EDT 2021",
        "March 14, 2021 at 2:30:00\u202fPM UTC-4",
        "Sun Mar 14 2021 19:30:00 GMT+0100 (Central European Time)",
        "2021-03-15 02:30:00 +08:00 CST",
        "Sun Mar 14 13:30:00 GMT-05:00 2021",
        "Mar 14, 2021 2:30 p.m. UTC-4",
        "Mar 15, 2021 12 AM UTC+5:30",
        "2021-03-14 14:30 ET",
        "2021-03-14 14h30 UTC-4",
        "2021-03-14 15:30 BRT",
        "2021-03-15 02:30 SGT",
        "2021-03-14 19:30 Europe/Paris",
        "1615746600",
        "1615746600000",
        "44269.7708333",
    ],
)
def test_each_spelling_is_the_same_moment(dates, spelling):
    assert dates(spelling) == [MOMENT]


def test_the_time_zone_applies_only_to_times_without_one(dates):
    assert dates("2021-03-15 04:30", "2021-03-14T18:30Z", timezone="Australia/Brisbane") == [MOMENT, MOMENT]


def test_a_zone_name_is_the_users_own_first(dates):
    assert dates("2021-03-15 02:30 CST", timezone="Asia/Shanghai") == [MOMENT]
    with pytest.raises(KeysetError, match=r"IST.*--timezone"):
        dates("2021-03-15 00:00 IST")
    with pytest.raises(KeysetError, match="--timezone 'Mars'"):
        dates("2021-03-14", timezone="Mars")


def test_a_name_that_no_database_has_is_the_users_zone(dates):
    with pytest.warns(InputWarning, match="NPT .* took it for Asia/Kathmandu"):
        assert dates("2021-03-15 00:15 NPT", timezone="Asia/Kathmandu") == [MOMENT]
    assert dates("2021-03-14 11:30 MT", timezone="America/Phoenix") == [MOMENT]
    for name, zone in [("NPT", "UTC"), ("IST", "Europe/London")]:
        with pytest.raises(KeysetError, match=rf"{name}.*--timezone"):
            dates(f"2021-03-15 00:15 {name}", timezone=zone)


def test_day_and_month_are_never_guessed(dates):
    with pytest.raises(KeysetError, match=r"line 2: 01/02/2021 .*--date-order"):
        dates("01/02/2021", "03/02/2021")
    with pytest.raises(KeysetError, match="--date-order"):
        dates("０１／０２／２０２１")
    with pytest.raises(KeysetError, match="with the day first"):
        dates("13/02/2021", "02/13/2021")
    assert dates("01/02/2021", date_order="mdy")[0].date() == date(2021, 1, 2)
    assert dates("01/02/2021", "13/02/2021")[0].date() == date(2021, 2, 1)


def test_a_short_year_may_come_first(dates):
    with pytest.raises(KeysetError, match="--date-order ymd or --date-order dmy"):
        dates("24-03-17", "24-03-18")
    assert dates("24-03-17", date_order="ymd")[0].date() == date(2024, 3, 17)
    assert dates("17-03-24", "18-03-24")[0].date() == date(2024, 3, 17)


def test_a_date_that_reads_the_same_either_way_needs_no_order(dates):
    assert dates("03/03/2021")[0].date() == date(2021, 3, 3)


def test_a_title_and_a_body_are_both_read(write, posts):
    assert posts(write("p.csv", "date,body,title\n2021-03-14,Two,One\n"))[0].text == "One\n\nTwo"


def test_skipped_rows_are_counted_by_reason(write, posts, skipped):
    rows = ["2021-03-14,NA", ",undated", "March 2021,vague", "18:30,vague", "Total,", "2021-03-14, ", "2021-03-14,a,b"]
    with pytest.warns(InputWarning, match="line 4 has 'March 2021'"):
        assert [post.text for post in posts(write("p.csv", "\n".join(["date,text", *rows])))] == ["NA"]
    assert skipped == {"no date": 1, "unreadable date": 3, "no text": 1, "more cells than the header": 1}


def test_a_column_without_any_date_is_an_error(dates):
    with pytest.raises(KeysetError, match=r"'soon'.*--date-column"):
        dates("soon", "later")


def test_crowdtangle_csv(write, posts):
    content = (
        "\ufeffPage Name,Page Description,Page Created,Post Created,Message,Image Text,Link Text,Description\r\n"
        "Post,Our page,2010-01-01,2021-03-14 14:30:00 EDT,See a.co/1:=:https://a.example/x now,,Ferry strike, \r\n"
    )
    (post,) = posts(write("export.csv", content))
    assert (post.published, post.text, post.outlet) == (MOMENT, "See a.co/1 now\n\nFerry strike", "Post")


def test_crowdtangle_api(write, posts):
    record = {"date": "2021-03-14 18:30:00", "message": "One \ud83d", "title": "Two", "caption": "a.example"}
    response = {"status": 200, "result": {"posts": [record | {"account": {"name": "Post"}}]}}
    (post,) = posts(write("api.json", json.dumps(response, indent=1)), timezone="Asia/Tokyo")
    assert (post.published, post.text, post.outlet) == (MOMENT, "One \ufffd\n\nTwo", "Post")


def test_meta_content_library(write, posts):
    header = "id,creation_time,text,link_attachment.name,link_attachment.description,post_owner.name\n"
    (post,) = posts(write("meta.csv", header + "1,2021-03-14T18:30:00+00:00,One,Two,Three,Post\n"))
    assert (post.published, post.text, post.outlet) == (MOMENT, "One\n\nTwo\n\nThree", "Post")


def test_named_columns_in_parquet(tmp_path, posts):
    pq.write_table(pa.table({"at": [MOMENT], "a": ["One"], "b": ["Two"], "by": [{"name": "Post"}]}), tmp_path / "p.pq")
    (post,) = posts(tmp_path, date_column="At", text_columns=("b", "a"), outlet_column="by.name")
    assert (post.published, post.text, post.outlet) == (MOMENT, "Two\n\nOne", "Post")
    with pytest.raises(KeysetError, match="no outlet column"):
        posts(tmp_path, date_column="at", text_columns=("a",), outlet_column="site")


def test_hourly_headlines(write, posts):
    path = write(
        "hourly.csv",
        "What,0,Date,Hour,1\n"
        "Daily most viewed,Live  Flood updates,2021-03-14,09,Live TV blunder\n"
        "Daily most viewed,Live TV blunder,2021-03-14,9,\n"
        "Daily most viewed,Live TV blunder,2021-03-15,0,\n",
    )
    found = posts(path)
    assert [post.text for post in found] == ["Flood updates", "Live TV blunder", "Live TV blunder"]
    assert (found[0].published.isoformat(), found[0].outlet) == ("2021-03-14T09:00:00+10:00", "Daily")
    assert posts(path, timezone="UTC")[0].published.isoformat() == "2021-03-14T09:00:00+00:00"


@pytest.mark.parametrize(
    ("name", "count"),
    [("crowdtangle-five-columns.csv", 30), ("crowdtangle-api.json", 2), ("crowdtangle-full-header.csv", 0)],
)
def test_specimens(shared, posts, skipped, name, count):
    assert len(posts(shared / "formats" / name)) == count
    assert not skipped


def test_the_specimen_without_text_is_refused_for_that(shared, posts):
    with pytest.raises(KeysetError, match="no text column"):
        posts(shared / "formats" / "crowdtangle-no-text-columns.csv")


def test_keyword_counts(write, skipped):
    rows = ["Date;Keyword;Count", "14.03.2021;NA;1.200", "2021-03-14T23:00Z;ferry  strike;3.0", "2021-03-14;x;many"]
    options = PostOptions(timezone="Australia/Brisbane")
    found = list(read_keywords(write("k.csv", "\n".join(rows)), options, skipped))
    assert found == [(date(2021, 3, 14), "NA", 1200), (date(2021, 3, 15), "ferry strike", 3)]
    assert skipped == {"unreadable count": 1}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "crowdtangle.csv",
            "Post Created,URL,Message,Link,Final Link,Link Text\n"
            "2021-03-14,https://social.example/1,Read,https://a.co/1,https://a.example/x,Ferry  strike\n",
        ),
        (
            "meta.csv",
            "creation_time,text,link_attachment.name,link_attachment.link\n"
            "2021-03-14,Read,Ferry strike,https://a.example/x\n",
        ),
        (
            "feed.xml",
            "<rss><channel><item><title>Ferry strike</title><link>https://a.example/x</link>"
            "<pubDate>Sun, 14 Mar 2021 18:30:00 GMT</pubDate></item></channel></rss>",
        ),
        ("any.jsonl", '{"date": "2021-03-14", "headline": "Ferry strike", "link": "", "url": "https://a.example/x"}'),
    ],
)
def test_a_post_has_its_headline_and_link(write, posts, name, content):
    (post,) = posts(write(name, content))
    assert (post.headline, post.link) == ("Ferry strike", "https://a.example/x")


def test_only_a_web_address_is_a_link(write, posts):
    (post,) = posts(write("p.csv", "date,text,link\n2021-03-14,Ferry strike,javascript:alert(1)\n"))
    assert (post.headline, post.link) == ("", "")


def test_crowdtangles_posts_are_in_utc_without_their_response_too(write, posts):
    line = '{"platformId": "1_2", "date": "2021-03-14 18:30:00", "message": "One"}'
    assert posts(write("api.jsonl", line), timezone="Asia/Tokyo")[0].published == MOMENT


def test_overlapping_keyword_counts(write, skipped, tmp_path):
    for name in ("a.csv", "a (1).csv"):
        write(name, "date,keyword,count\n2024-03-04,storm,5\n")
    write("b.csv", "date,keyword,count\n2024-03-04,storm,2\n")
    with pytest.warns(InputWarning) as caught:
        assert [row.count for row in read_keywords(tmp_path, PostOptions(), skipped)] == [5, 2]
    copy, overlap = (str(each.message) for each in caught)
    assert "is a copy of" in copy
    assert "'storm' on 2024-03-04. They were added up" in overlap
