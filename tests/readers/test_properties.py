"""A table or a date that is saved in another way reads the same. The examples are the same on every run."""

import csv
import gzip
import io
import json
from collections import Counter
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyset.readers.documents import DocumentOptions, read_documents
from keyset.readers.posts import PostOptions, read_posts

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
PIECES = [
    "reef",
    "text",
    "id",
    "NA",
    "007",
    "1.10",
    "café",
    "珊瑚",
    "😀",
    " ",
    ", ",
    ",",
    ";",
    "|",
    "\t",
    '"',
    "'",
    "\n",
    "\\",
]
CELLS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip)
ROWS = st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6).map(
    lambda pairs: [{"id": f"{at:03}", "text": text, "note": note} for at, (text, note) in enumerate(pairs)]
)
ORDERS = st.permutations(["id", "text", "note"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


def assert_reads_as(path, rows):
    documents = read_documents([path], DocumentOptions(keep_columns=["note"]))
    assert [{"id": each.id, "text": each.text, **dict(each.columns)} for each in documents] == rows


@seeded
@given(
    rows=ROWS,
    order=ORDERS,
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.sampled_from([[], [["Our export"]], [["Our export", "", ""], []]]),
    spelling=st.sampled_from([str, str.upper, str.title]),
    between=st.sampled_from(["nothing", "empty row", "header"]),
    pack=st.booleans(),
)
def test_delimited_text(folder, rows, order, separator, quoting, line_end, encoding, above, spelling, between, pack):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=quoting, lineterminator=line_end)
    header = list(map(spelling, order))
    writer.writerows([*above, header])
    for row in rows:
        writer.writerows(
            [[row[name] for name in order], *{"nothing": [], "empty row": [[]], "header": [header]}[between]]
        )
    content, path = out.getvalue().encode(encoding), folder / ("d.csv.gz" if pack else "d.csv")
    path.write_bytes(gzip.compress(content) if pack else content)
    assert_reads_as(path, rows)


@settings(seeded, max_examples=40)
@given(rows=ROWS, order=ORDERS, form=st.sampled_from(["jsonl", "json", "parquet", "xlsx"]), other_way=st.booleans())
def test_other_formats(folder, rows, order, form, other_way):
    path, records = folder / f"d.{form}", [{name: row[name] for name in order} for row in rows]
    if form == "parquet":
        pq.write_table(pa.Table.from_pylist(records), path, row_group_size=2, use_dictionary=other_way)
    elif form == "xlsx":
        book = openpyxl.Workbook()
        for cells in [order, *(record.values() for record in records)]:
            book.active.append([None] * other_way + list(cells))
        book.save(path)
    else:
        values = [records] if form == "json" else records
        path.write_text("\n".join(json.dumps(each, indent=other_way or None) for each in values))
    assert_reads_as(path, rows)


MOMENTS = st.datetimes(datetime(1990, 1, 1), datetime(2037, 1, 1)).map(
    lambda each: each.replace(second=0, microsecond=0, fold=0, tzinfo=UTC)
)
LAYOUTS = st.sampled_from(
    [
        *(
            "%Y-%m-%d %H:%M {}",
            "%Y-%m-%dT%H:%M:%S{}",
            "%Y/%m/%d %H:%M:%S ({})",
            "%d/%m/%Y %H:%M {}",
            "%d.%m.%Y, %H:%M {}",
        ),
        *("%a %b %d %H:%M:%S {} %Y", "%a, %d %b %Y %H:%M:%S {}", "%B %d, %Y at %I:%M %p {}", "%d-%b-%Y %I:%M%p {}"),
    ]
)


def published(folder, spelling, **options):
    (folder / "p.csv").write_text(f'date,text\n"{spelling}",news\n', encoding="utf-8")
    (post,) = read_posts(folder / "p.csv", PostOptions(date_order="dmy", **options), Counter())
    return post.published.astimezone(UTC)


@settings(seeded, max_examples=300)
@given(
    moment=MOMENTS,
    layout=LAYOUTS,
    minutes=st.sampled_from([-600, -300, -210, 0, 60, 330, 345, 780]),
    form=st.sampled_from(["{}{:02}:{:02}", "{}{:02}{:02}", "UTC{}{}:{:02}", "GMT{}{:02}{:02}", "gmt {}{:02}:{:02}"]),
    dotted=st.booleans(),
)
def test_an_offset_however_it_is_written(folder, moment, layout, minutes, form, dotted):
    zone = form.format("-" if minutes < 0 else "+", *divmod(abs(minutes), 60))
    spelling = moment.astimezone(timezone(timedelta(minutes=minutes))).strftime(layout).format(zone)
    spelling = spelling.replace("PM", "p.m.").replace("AM", "a.m.") if dotted else spelling
    assert published(folder, spelling, timezone="Asia/Tokyo") == moment


@seeded
@given(
    moment=MOMENTS,
    layout=LAYOUTS,
    zone=st.sampled_from(["America/New_York", "Asia/Shanghai", "Asia/Kolkata", "Europe/Dublin", "Australia/Sydney"]),
)
def test_the_name_that_the_users_zone_goes_by(folder, moment, layout, zone):
    local = moment.astimezone(ZoneInfo(zone))
    assert published(folder, local.strftime(layout).format(local.tzname()), timezone=zone) == moment
