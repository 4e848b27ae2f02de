import gzip
import os
import zipfile
from datetime import UTC, datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from keyset import KeysetError
from keyset.readers import packed
from keyset.readers.documents import DocumentOptions, read_documents
from keyset.readers.files import InputWarning
from keyset.readers.posts import PostOptions, read_posts


@pytest.mark.parametrize(
    "content",
    [
        "key,type,message\n1,photo,Storm\n2,text,Ferry\n3,photo,Reefs\n",
        "type,message\ntext,Ferry\nphoto,Reefs\n",
        "key,type,lang,message\n\n1,text,id,Storm\n\n2,text,en,Ferry\n",
        "type,lang,message\ntext,id,Storm Ilsa closes the bridge\n",
        "key,,message\n1,text,Storm\n",
        "key,message\n1,photo|text|link\n",
        ",type,message\n0,text,Storm\n",
        "Our export\n\nkey;type;message\n1;text;Storm\n",
        "message\nStorm hits\ntext\nFerry strike\n",
    ],
)
def test_a_row_of_data_is_never_the_header(write, read, content):
    with pytest.raises(KeysetError, match=r"no text column.*'message'"):
        read(write("d.csv", content))


@pytest.mark.parametrize(
    "top",
    ["Our export\n", "Our export,\nMade today,\n", "Source:,A tool\n", "# made by a, b\n", "Owner,Ann\nYear,2024\n\n"],
)
def test_a_header_is_found_under_notes(write, read, top):
    assert read(write("d.csv", top + "name,text\na,one\nb,two\n")) == [("1", "one"), ("2", "two")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.csv", "\ufeffid,text\n1,one\n\ufeffid,text\n2,two\n"),
        ("d.csv", '\ufeff"id","text"\n1,one\n\ufeff"id","text"\n2,two\n'),
        ("d.csv", "id,text\n1,one\nText,ID\ntwo,2\n"),
        ("d.csv", "\ufefftext\none\n\ufefftext\ntwo\n"),
        ("d.jsonl", '\ufeff{"text": "one"}\n\ufeff{"text": "two"}\n'),
    ],
)
def test_joined_exports(write, read, name, content):
    assert read(write(name, content)) == [("1", "one"), ("2", "two")]


@pytest.mark.parametrize("value", ['["See ", {"type": "link"}]', '{"type": "link"}', "[" * 900 + "]" * 900])
def test_an_object_is_not_text(write, read, skipped, value):
    path = write("d.jsonl", f'{{"date": "2024-03-04", "text": "one"}}\n{{"date": "2024-03-04", "text": {value}}}')
    with pytest.raises(KeysetError, match="line 2: 'text' holds objects or nested lists"):
        read(path)
    with pytest.raises(KeysetError, match="line 2: 'text' holds objects or nested lists"):
        list(read_posts(path, PostOptions(), skipped))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_formula_needs_its_stored_result(tmp_path, read):
    path = workbook(tmp_path / "d.xlsx", May=[["text", "other"], ["one", "=1+1"], ['="two"'], ['=""'], ["four"]])
    with pytest.raises(KeysetError, match="row 3 has a formula whose result was never stored"):
        read(path)
    with zipfile.ZipFile(path) as unsaved, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in unsaved.namelist():
            part = unsaved.read(name).replace(b'"A3"><f>', b'"A3" t="str"><v>two</v><f>')
            saved.writestr(name, part.replace(b'"A4"><f>', b'"A4" t="str"><f>'))
    assert [text for _, text in read(tmp_path / "saved.xlsx")] == ["one", "two", "four"]


def test_a_sheet_can_be_named(tmp_path, read, write):
    path = workbook(tmp_path / "d.xlsx", May=[["text"], ["one"]], June=[["text"], ["two"]])
    assert read(path, sheet="june") == [("1", "two")]
    with pytest.raises(KeysetError, match=r"no sheet 'July'\. Its sheets are 'May', 'June'"):
        read(path, sheet="July")
    with pytest.raises(KeysetError, match="no input is one"):
        read(write("d.csv", "text\none\n"), sheet="May")


def test_a_gzip_file_that_was_cut_short(write, read):
    with pytest.raises(KeysetError, match="damaged or incomplete gzip"):
        read(write("d.csv.gz", gzip.compress(b"text\n" + b"one\n" * 100)[:-9]))


def test_files_that_unpack_too_far(write, read, tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "ALWAYS_ALLOWED_BYTES", 100_000)
    long = "a" * 30_000
    pq.write_table(pa.table({"text": [long * 30]}), tmp_path / "cell.parquet", compression="zstd")
    pq.write_table(pa.table({"text": [[long] * 30]}), tmp_path / "list.parquet", compression="zstd")
    write("d.csv.gz", gzip.compress(b"text\n" + b"a\n" * 200_000))
    workbook(tmp_path / "d.xlsx", May=[["text"], *([f"{long}{at}"] for at in range(100))])
    for path in tmp_path.iterdir():
        with pytest.raises(KeysetError, match="over 100 times its own size"):
            read(path)


def test_one_long_cell_in_every_row_of_a_parquet_file_is_never_all_in_memory(tmp_path):
    cells = pa.DictionaryArray.from_arrays([0] * 512, ["a " * 1_000_000])
    pq.write_table(pa.table({"text": cells}), tmp_path / "d.parquet", compression="zstd", store_schema=False)
    before = pa.total_allocated_bytes()
    documents = read_documents([tmp_path / "d.parquet"], DocumentOptions())
    assert len(next(documents).text) == 2_000_000
    assert pa.total_allocated_bytes() - before < 200_000_000


def test_parquet_times_in_nanoseconds(tmp_path, skipped):
    moments = pa.array([1_615_746_600_000_000_123], pa.timestamp("ns", "Asia/Tokyo"))
    pq.write_table(pa.table({"date": moments, "text": ["one"]}), tmp_path / "p.parquet")
    (post,) = read_posts(tmp_path / "p.parquet", PostOptions(), skipped)
    assert post.published == datetime(2021, 3, 14, 18, 30, tzinfo=UTC)


def test_a_cell_of_many_lines_that_end_in_a_quote(write, read):
    assert read(write("d.csv", 'id,text\na,"' + 'x"" \n' * 20_000 + '"\n')) == [("a", 'x" \n' * 20_000)]


def test_a_row_of_many_lines_is_limited_too(write, read, monkeypatch):
    monkeypatch.setattr("keyset.readers.grids.MAX_ROW_CHARACTERS", 100)
    with pytest.raises(KeysetError, match="line 2 opens a row that is over the limit"):
        read(write("d.csv", 'id,text\n"' + 'a\n","' * 50 + '"\n'))


@pytest.mark.parametrize(("name", "row"), [("d.csv", "text\n"), ("d.jsonl", '{"text": "one"}\n')])
@pytest.mark.parametrize("rows", [10, 9000])
def test_an_input_that_is_rewritten_while_it_is_read(write, name, row, rows):
    path = write(name, row * 9000)
    documents = read_documents([path], DocumentOptions())
    next(documents)
    modified = path.stat().st_mtime + 1
    write(name, row * rows)
    os.utime(path, (modified, modified))
    with pytest.raises(KeysetError, match="changed while it was being read"):
        list(documents)


def test_repeated_ids_get_a_warning(write, read):
    with pytest.warns(InputWarning, match="2 of the ids came more than once, such as 'z'"):
        assert len(read(write("a.csv", "id,text\nz,1\nb,2\nc,3\nb,4\n"), write("b.csv", "id,text\nz,5\n"))) == 5


def test_colour_codes_become_spaces_so_that_spans_hold(write, read):
    assert read(write("d.csv", "text\n\x1b[32mCoral\x1b[0m reefs\n")) == [("1", "     Coral     reefs")]
