import pytest

from keyset import KeysetError
from keyset.readers.files import InputWarning
from keyset.readers.labelled import LabelledOptions, read_labelled_phrases

RIS = """Provider: A database

TY  - JOUR
T1  - Caf&eacute; waste in <i>sandy</i> soil
AU  - Example, A
AB  - Yield rose by 5% at R&D
  sites.
KW  - café waste
KW  - sandy soil
PY  - 2020///
DO  - a1
ER  -

\ufeffTY  - JOUR
TI  - Tidal turbines
N2\xa0\xa0– Seals left.
KW  - seals
noise
Y1  - 2021/03/01
ID  - b2
"""
BIBTEX = r"""% A comment
@string{notes = "Soil Notes"}
@Article{a1,
  Title = {{Caf\'{e}} waste in \emph{sandy} soil}, journal = notes, year = 2020,
  % from the publisher
  abstract = "Yield rose by 5% at R\&D
    sites.",
  keywords = {caf{\'e} waste, sandy soil},
}
@inproceedings{b2, title = {Tidal turbines}, abstract = {Seals left.}, date = {2021-03-01},
  keywords = {seals}, keywords = {noise}}
"""
TAGGED = """FN Web of Science
VR 1.0
PT J
TI Café waste in
   sandy soil
DE café waste; sandy
   soil
ID CARBON; YIELD
AB Yield rose by 5% at R&D sites.
PY 2020
UT a1
ER

PT J
TI Tidal turbines
DE seals; noise
AB Seals left.
PY 2021
UT b2
ER

EF"""
TABS = (
    "PT\tTI\tDE\tID\tAB\tPY\tUT\n"
    "J\tCafé waste in sandy soil\tcafé waste; sandy soil\tCARBON\tYield rose by 5% at R&D sites.\t2020\ta1\t\n"
    "J\tTidal turbines\tseals; noise\t\tSeals left.\t2021\tb2\t\n"
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *[("a.ris", RIS), ("a.txt", RIS), ("a.bib", BIBTEX), ("a.txt", BIBTEX[BIBTEX.index("@Art") :])],
        *[("a.txt", TAGGED), ("a.ciw", TAGGED), ("a.txt", TABS), ("a.tsv", TABS)],
    ],
    ids=lambda value: value[:5],
)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_record_is_a_document_with_its_keywords(write, read, name, content, encoding, line_end):
    path = write(name, content.replace("\n", line_end), encoding)
    documents = [
        ("a1", "Café waste in sandy soil\n\nYield rose by 5% at R&D sites."),
        ("b2", "Tidal turbines\n\nSeals left."),
    ]
    assert read(path) == documents
    assert [
        (row.document.columns, row.phrases)
        for row in read_labelled_phrases(path, LabelledOptions(keep_columns=["Year"]))
    ] == [
        ((("Year", "2020"),), ["café waste", "sandy soil"]),
        ((("Year", "2021"),), ["seals", "noise"]),
    ]


def test_web_of_sciences_keywords_are_never_the_id(write, read):
    assert read(write("a.txt", TABS), text_columns=["AB"])[1] == ("b2", "Seals left.")
    assert read(write("b.txt", "TI\tID\tAB\nTides\tNOISE\tThey turn.\n"), text_columns=["AB"]) == [
        ("row 1", "They turn.")
    ]


def test_entries_that_share_a_key_are_both_read(write, read):
    with pytest.warns(InputWarning, match="1 of the ids came more than once, such as 'a'"):
        assert read(write("a.bib", "@book{a, title={One}}\n@book{a, title={Two}}")) == [("a", "One"), ("a", "Two")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.bib",
            "@book{a, title={One}}\n@book{b, title={Two\n@book{c, title={x}}",
            "line 2: this entry is not BibTeX",
        ),
        ("a.ris", "TY  - JOUR\nTides\nER  -\n", "line 1: this record has a line without its tag"),
        ("a.ris", "Plain words\n", "holds no record"),
    ],
)
def test_a_broken_bibliography_names_its_cause(write, read, name, content, message):
    with pytest.raises(KeysetError, match=message):
        read(write(name, content))


def test_prose_that_opens_like_a_tag_is_prose(write, read):
    assert read(write("a.txt", "PT Barnum ran a circus.\nIT grew."))[0][1] == "PT Barnum ran a circus.\nIT grew."
