import json
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from keyset import KeysetError
from keyset.readers import files
from keyset.readers.blocklist import read_block_list
from keyset.readers.documents import DocumentOptions, document_files, read_documents
from keyset.readers.files import InputWarning, input_files
from keyset.readers.pdf import as_typed
from keyset.records import MAX_DOCUMENT_CHARACTERS

ROWS = [("007", "Café prices rise, again; ‘sharply’"), ("NA", "null"), ("1.10", "NA")]
CLEAN = 'id,text\n007,"Café prices rise, again; ‘sharply’"\nNA,null\n1.10,NA\n'
TABS = "id\ttext\n" + "".join(f"{key}\t{text}\n" for key, text in ROWS)
RECORDS = [{"id": key, "text": text} for key, text in ROWS]


def read(*paths, **options):
    documents = read_documents(document_files(paths), DocumentOptions(**options))
    return [(document.id, document.text) for document in documents]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CLEAN),
        ("CAPITALS.CSV", CLEAN.replace("id,text", " ID ,Text")),
        ("bom.csv", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("old-mac.csv", CLEAN.replace("\n", "\r")),
        ("semicolons.csv", 'sep=;\nid;text\n007;"Café prices rise, again; ‘sharply’"\nNA;null\n1.10;NA'),
        ("tabs.csv", TABS),
        ("utf16.tsv", TABS.encode("utf-16")),
        ("big-endian.tsv", ("\ufeff" + TABS).encode("utf-16-be")),
        ("title.csv", "Text\n\nExported:,today\n" + CLEAN),
        ("empty-rows.csv", CLEAN.replace("NA,null", ",\n  \nNA,null") + ",\n,\n"),
        ("padded.csv", 'id, text\n007, "Café prices rise, again; ‘sharply’" \nNA, null\n1.10, NA\n'),
        ("joined.csv", CLEAN.replace("NA,null", "id,text\nNA,null")),
        ("lines.jsonl", "\n\n".join(map(json.dumps, RECORDS)).replace('"1.10"', "1.10")),
        ("array.json", json.dumps(RECORDS, indent=2)),
        ("indented.jsonl", "\n".join(json.dumps(record, indent=2) for record in RECORDS)),
    ],
)
def test_a_table_gives_the_clean_result_however_it_was_saved(write, name, content):
    assert read(write(name, content)) == ROWS


def test_windows_text_is_read_with_a_warning_even_if_its_first_accent_comes_late(write):
    path = write("late.csv", "text\n" + "plain words\n" * 20_000 + "naïve “café”\n", "cp1252")
    with pytest.warns(InputWarning, match="--encoding"):
        assert read(path)[-1] == ("20001", "naïve “café”")


def test_utf8_is_recognised_when_a_character_straddles_the_sample(write):
    text = "a" + "é✅" * 30_000
    assert read(write("long.txt", text))[0][1] == text


def test_another_code_page_can_be_named(write):
    assert read(write("ru.txt", "Привет", "cp1251"), encoding="cp1251")[0][1] == "Привет"


def test_parquet(tmp_path):
    pq.write_table(pa.table({"ID": [7, None], "Text": ["one", None], "vector": [[1], [2]]}), tmp_path / "d.parquet")
    assert read(tmp_path / "d.parquet") == [("7", "one"), ("row 2", "")]


def test_a_workbook_with_notes_first_and_an_offset_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes", "about this export"])
    sheet = book.create_sheet()
    for row in [["Articles"], [], [None, "Id", "Text"], [None, 7, "first"], [], [None, 12.0, "NA"]]:
        sheet.append(row)
    sheet["B4"].number_format = "000"
    book.save(tmp_path / "d.xlsx")
    assert read(tmp_path / "d.xlsx") == [("007", "first"), ("12", "NA")]


def test_one_column_is_not_split_at_its_commas(write):
    path = write("one.csv", 'text\nRain, then sun\n"Quoted, too"\n')
    assert read(path) == [("1", "Rain, then sun"), ("2", "Quoted, too")]


def test_quotes_are_text_in_an_unquoted_tsv(write):
    path = write("raw.tsv", 'id\ttext\na\t"No" she said\nb\t"Never closed\nc\tlast\n')
    assert read(path) == [("a", '"No" she said'), ("b", '"Never closed'), ("c", "last")]


def test_a_cell_keeps_the_space_that_its_spans_count(write):
    assert read(write("d.csv", 'id,text\na, lead\nb,"say ""so"" \nthen"\n')) == [
        ("a", " lead"),
        ("b", 'say "so" \nthen'),
    ]


def test_naming_a_column_makes_a_txt_file_a_table(write):
    assert read(write("excel.txt", "Link\tBody\nx\tone\n", "utf-16"), text_columns=["body"], id_column="link") == [
        ("x", "one")
    ]


def test_rows_without_ids_stay_apart_across_tables(write):
    first, second = write("a.csv", "text\none\n"), write("b.csv", "text\ntwo\n")
    assert read(first, second) == [(f"{first}:1", "one"), (f"{second}:1", "two")]


def test_a_folder_gives_its_prose_in_order(write, tmp_path):
    for name in ("b.md", "a.TXT", "sub/c.txt", ".hidden.txt", ".git/d.txt", "~$lock.txt", "index.csv"):
        write(name, "one\r\ntwo")
    assert [file.name for file in input_files(tmp_path)] == ["a.TXT", "b.md", "index.csv", "c.txt"]
    with pytest.warns(InputWarning, match=r"index\.csv"):
        documents = read(tmp_path)
    assert [(Path(key).name, text) for key, text in documents] == [(n, "one\ntwo") for n in ("a.TXT", "b.md", "c.txt")]


def test_pdf(tmp_path):
    pytest.importorskip("pypdf")
    from matplotlib.figure import Figure

    figure = Figure()
    figure.text(0.1, 0.5, "Tidal power stations")
    figure.savefig(tmp_path / "paper.pdf")
    assert read(tmp_path / "paper.pdf")[0][1].strip() == "Tidal power stations"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("d.csv", "name,body\na,b\n", "no text column.*'name', 'body'.*--text-column"),
        ("d.csv", "body\nRain, then sun\n", "Its columns are 'body'"),
        ("d.csv", "id,text\na,fine\nb,Rain, then sun\n", "line 3 has 3 cells"),
        ("d.csv", 'id,text\na,"two\nlines"\nb,"never closed\nc,lost\n', "line 4: the quotes"),
        ("d.csv", "", "is empty"),
        ("d.jsonl", '{"text": "a"}\n{"text": \n', "line 2 is not JSON"),
        ("d.jsonl", '"just text"\n', "must be an object"),
        ("d.json", "[" * 100_000, "nested too deeply"),
        ("d.parquet", "id,text\n", "cannot be read as Parquet"),
        ("d.xlsx", "id,text\n", "cannot be read as an Excel workbook"),
        ("d.xls", "anything", "Save it as .xlsx"),
        ("d.csv.zip", "anything", "is compressed"),
        ("d.odt", "anything", "Save it as .docx"),
        ("d.docx", "anything", "cannot be read as a Word document"),
        ("d.pdf", "not a PDF", "cannot be read as a PDF"),
        ("d.png", b"\x89PNG\r\n\x81\x8d\x90", "is not text"),
        ("d.txt", "no mark".encode("utf-16-le"), "--encoding utf-16-le"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause(write, name, content, message):
    with pytest.raises(KeysetError, match=message):
        read(write(name, content))


def test_a_document_over_the_limit_is_named(write):
    long = "a" * (MAX_DOCUMENT_CHARACTERS + 1)
    with pytest.raises(KeysetError, match=r"long\.txt is over the limit"):
        read(write("long.txt", long))
    with pytest.raises(KeysetError, match=r"line 3 \(id 'big'\) is over the limit"):
        read(write("long.csv", f"id,text\nsmall,a\nbig,{long}\n"))


def test_a_row_over_the_limit_is_named(write, monkeypatch):
    monkeypatch.setattr(files, "MAX_ROW_CHARACTERS", 100)
    with pytest.raises(KeysetError, match="line 2 is over the limit of 100"):
        read(write("wide.csv", "text,other\na," + "b" * 200))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("block.txt", "\ufeff# Ours\r\nbreaking  news\r\n\r\n #live \r\n".encode()),
        ("block.txt", "breaking news\n#live".encode("utf-16")),
        ("block.txt", b"# Ours, for now\nbreaking news, #live;\n"),
        ("block.csv", b'"breaking news";#live;\n'),
    ],
)
def test_block_list(write, name, content):
    assert read_block_list(write(name, content)) == ["breaking news", "#live"]


def test_text_columns_are_joined(write):
    path = write("d.csv", "title,abstract\nTides,They turn.\n,No title\n")
    assert read(path, text_columns=["Title", "abstract"]) == [("1", "Tides\n\nThey turn."), ("2", "No title")]


def test_a_sheet_that_fits_as_well_is_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for month in ("May", "June"):
        sheet = book.create_sheet(month)
        sheet.append(["text"])
        sheet.append([f"Rain in {month}"])
    book.save(tmp_path / "d.xlsx")
    with pytest.warns(InputWarning, match=r"Only the sheet 'May' .* and not 'June'\."):
        assert read(tmp_path / "d.xlsx") == [("1", "Rain in May")]


def test_stray_quotes_swallow_no_rows_of_a_tsv(write):
    path = write("raw.tsv", 'id\ttext\na\t"Open\n\nb\tplain\nc\tA 27"\nd\t"two\nlines"\n')
    assert read(path) == [("a", '"Open'), ("b", "plain"), ("c", 'A 27"'), ("d", "two\nlines")]


def test_a_pdfs_ligatures_and_hyphens_are_undone():
    typeset = "Arti\ufb01cial intelli-\ngence, fore-\ncasting and state-\nowned banks in North-\nAmerica"
    assert as_typed(typeset) == "Artificial intelligence, forecasting and state-owned banks in North-\nAmerica"


def test_kept_columns_travel_with_their_document(write):
    path = write("d.csv", "Year,text,Journal\n2020,one,Soil\n,two,Sea\n")
    documents = read_documents([path], DocumentOptions(keep_columns=("journal", "Year")))
    assert [each.columns for each in documents] == [
        (("journal", "Soil"), ("Year", "2020")),
        (("journal", "Sea"), ("Year", "")),
    ]
    with pytest.raises(KeysetError, match=r"no column 'Month'\. Its columns are 'Year', 'text', 'Journal'"):
        read(path, keep_columns=["Month"])
    with pytest.raises(KeysetError, match=r"notes\.md is one document, so it has no column 'Year'"):
        read(path, write("notes.md", "three"), keep_columns=["Year"])
