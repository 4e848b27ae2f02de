import gzip
import zipfile

import pytest

from keyset import KeysetError
from keyset.readers import pages
from keyset.readers.files import InputWarning


def cues(*texts, mark="."):
    return "".join(
        f"{at}\n00:00:{at:02}{mark}000 --> 00:00:{at:02}{mark}900\n{text}\n\n" for at, text in enumerate(texts, 1)
    )


@pytest.mark.parametrize(
    ("texts", "speech"),
    [
        (["It needs its coral", "<i>reefs.</i>", "{\\an8}Fish &amp; chips"], "It needs its coral reefs. Fish & chips"),
        (["[Music]", "♪", "(door slams)", "Coral (APPLAUSE) reefs"], "Coral reefs"),
        (
            [" \nrye<00:00:01.500><c> bread</c>", "rye bread\n ", "rye bread\nrises", "rises\nslowly"],
            "rye bread rises slowly",
        ),
        (["rye", "rye bread", "rye bread rises", "rises early"], "rye bread rises rises early"),
        (["Ann Lee: The trade", "Ann Lee: show moved.", "bo (he/him): Good."], "The trade show moved.\n\nGood."),
        (["<v Ann Lee>Good.</v>", "<v Bo>Good.</v>", "<v Bo>The trade</v>"], "Good.\n\nGood. The trade"),
        (
            ["- Ready?\n- Yes.", ">> HOST: Go.", "Remember: salt", "first.", "Then stir."],
            "Ready?\n\nYes.\n\nGo. Remember: salt first. Then stir.",
        ),
    ],
)
def test_subtitles_give_their_speech(write, read, texts, speech):
    assert read(write("a.vtt", "WEBVTT\n\nNOTE by a tool\n\n" + cues(*texts)))[0][1] == speech


@pytest.mark.parametrize(("name", "encoding"), [("a.SRT", "utf-8-sig"), ("a.srt", "utf-16"), ("a.txt", "utf-8")])
def test_subrip_however_it_was_saved(write, read, name, encoding):
    content = "\n" + cues("The café’s coral", "reefs in\n2024", mark=",")
    assert read(write(name, content.replace("\n", " \r\n"), encoding))[0][1] == "The café’s coral reefs in 2024"


def test_malformed_subtitles_are_not_read_in_silence(write, read):
    with pytest.warns(InputWarning, match="Left out 1 of the cues"):
        read(write("a.vtt", "WEBVTT\n\n" + cues("one") + "3 --> 4\ntwo\n"))
    with pytest.raises(KeysetError, match=r"cannot be read as \.vtt subtitles"):
        read(write("b.vtt", "Plain words"))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<title>Reefs</title><style>p{}</style><script>let a='<p>x'</script><nav>Home</nav>"
            "<h1>Co<b>ral</b>\n reefs</h1><p>Caf&eacute;<br>menu<!-- no --><sup><a href=#1>[1]</a></sup>"
            "<table><td>one<td>two</table><p hidden>no</p><footer>Privacy</footer>",
            "Reefs\n\nCoral reefs\n\nCafé menu\n\none\n\ntwo",
        ),
        ("<div>Subscribe</div><main><header><h1>Reefs</h1></header>They bleach.</main>Share", "Reefs\n\nThey bleach."),
        ('<?xml version="1.0" encoding="utf-8"?><html><body><p>one</p></body></html><p>two</p>', "one\n\ntwo"),
        ("<font>" * 400 + "deep", "deep"),
    ],
    ids=["body", "main", "joined", "deep"],
)
def test_a_page_gives_what_its_reader_sees(write, read, markup, text):
    assert read(write("page.html", markup))[0][1] == text


def test_a_page_names_its_own_encoding(write, read):
    page = '<html><meta charset="windows-1251"><p>Привет</p>'
    assert read(write("old.htm", page, "cp1251"))[0][1] == read(write("resaved.htm", page))[0][1] == "Привет"
    assert read(write("page.html.gz", gzip.compress(page.encode("cp1251"))))[0][1] == "Привет"


def test_a_page_without_text_or_past_the_parsers_depth(write, read):
    with pytest.warns(InputWarning, match="holds no text"):
        read(write("app.html", "<script>start()</script>"))
    with pytest.raises(KeysetError, match="cannot be read as HTML"):
        read(write("deep.html", "<div>" * 5000 + "lost"))


def docx(path, body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    return path


def test_a_word_document_with_a_table_and_tracked_changes(tmp_path, read):
    body = (
        "<w:p><w:r><w:t>Co</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>ral</w:t><w:br/></w:r>"
        "<w:del><w:r><w:delText>rocks</w:delText></w:r></w:del><w:ins><w:r><w:t>reefs &lt;3</w:t></w:r></w:ins></w:p>"
        "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>one</w:t></w:r></w:p></w:tc>"
        "<w:tc><w:p><w:r><w:t>two</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert read(docx(tmp_path / "a.docx", body))[0][1] == "Coral reefs <3\n\none\n\ntwo"


def test_a_word_document_past_the_limit(tmp_path, read, monkeypatch):
    monkeypatch.setattr(pages, "_MAX_DOCX_BYTES", 1000)
    with pytest.raises(KeysetError, match="unpacks to over"):
        read(docx(tmp_path / "a.docx", "<w:p/>" * 200))


def test_a_page_beside_tables_does_not_displace_them(write, read, tmp_path):
    write("posts.csv", "text\none\n")
    write("about.html", "<p>two")
    with pytest.warns(InputWarning, match=r"about\.html"):
        assert read(tmp_path) == [("1", "one")]
    write("talk.srt", cues("three", mark=","))
    with pytest.warns(InputWarning, match=r"posts\.csv"):
        assert [text for _, text in read(tmp_path)] == ["two", "three"]
