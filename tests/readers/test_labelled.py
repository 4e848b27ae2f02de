import pytest

from keyset import KeysetError
from keyset.readers.files import InputWarning
from keyset.readers.labelled import LabelledOptions, read_labelled
from keyset.readers.predictions import read_predictions
from keyset.records import Document

DOCUMENTS = [Document("007", "one", ("a",)), Document("=b", "two", ("b",))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.csv", "text,keyphrases\nx,Solar Panels; batteries ;;solar panel\n"),
        ("l.csv", 'Text;Keywords\nx;"solar panels;batteries"\n'),
        ("l.csv", 'text,keyphrases\nx,"solar panels\nbatteries"\n'),
        ("l.csv", "text,keyphrases\nx,\"['solar panels', 'batteries']\"\n"),
        ("l.csv", "text,keyphrases\nx,['solar panels' 'batteries']\n"),
        ("l.csv", 'text,keyphrases\nx,"[""solar panels"", ""batteries""]"\n'),
        ("l.csv", "text,keyphrases\nx,solar panels\nx,batteries\n"),
        ("l.csv", "id,text,keyphrases\n1,x,solar panels\n1,,batteries\n"),
        ("l.jsonl", '{"text": "x", "keyphrases": ["solar panels", "batteries", ""]}'),
    ],
)
def test_gold_is_split_and_stemmed(write, name, content):
    assert read_labelled(write(name, content)) == [Document("1", "x", ("solar panel", "batteri"))]


def test_gold_takes_the_texts_apostrophes(write):
    (document,) = read_labelled(write("l.csv", "text,keyphrases\nO’Hare airport shuts,O'Hare airport\n"))
    assert document.gold == ("o’har airport",)


def test_rows_without_gold_are_left_out_with_a_warning(write):
    with pytest.warns(InputWarning, match="1 of the 2 rows"):
        assert [each.id for each in read_labelled(write("l.csv", "text,keyphrases\nx,\ny,NA\n"))] == ["2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,keyphrases\nx,"wind, sun"\n', "separated by ','"),
        ("text;keyphrases\nx;wind;sun\n", "Put quotes around"),
        ("text,tags\nx,wind\n", "--keyphrases-column"),
        ("text,keyphrases\nx,\n", "no row with both"),
    ],
)
def test_bad_labels_name_their_cause(write, content, message):
    with pytest.raises(KeysetError, match=message):
        read_labelled(write("l.csv", content))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", "id,keyphrases\n=b,+x\n007,wind;sun\n"),
        ("p.csv", "keyphrases\nwind;sun\n+x\n"),
        ("p.csv", "id,rank,keyphrase\n007,2,sun\n'=b,1,'+x\n007,1,wind\n"),
        ("p.csv", "id,keywords\n007,\"[('wind', 0.9), ('sun', 0.1)]\"\n=b,+x\n"),
        ("p.csv", "id,keywords\n007,\"[('wind', np.float64(0.9)), (np.str_('sun'), 0.1)]\"\n=b,+x\n"),
        ("p.jsonl", '{"id":"=b","keyphrases":[{"text":"+x"}]}\n{"id":"007","keyphrases":["wind","sun"]}'),
    ],
)
def test_predictions_match_their_documents(write, name, content):
    assert read_predictions(write(name, content), DOCUMENTS, LabelledOptions()) == [["wind", "sun"], ["+x"]]


def test_the_guard_after_a_semicolon_is_no_part_of_a_phrase(write):
    path = write("p.csv", "id,rank,keyphrase\n007,1,x;'=1\n'=b,1,rock;'n roll\n")
    assert read_predictions(path, DOCUMENTS, LabelledOptions()) == [["x;=1"], ["rock;'n roll"]]


def test_a_document_without_predictions_scores_zero_with_a_warning(write):
    with pytest.warns(InputWarning, match="lacks 1 of the labelled ids"):
        assert read_predictions(write("p.csv", "id,keyphrases\n007,wind\n"), DOCUMENTS, LabelledOptions())[1] == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,keyphrases\n7,wind\n", "none of the labelled table's ids"),
        ("id,keyphrases\n007,wind\n007,sun\n", "'007' 2 times"),
        ("keyphrases\nwind\n", "no id column"),
    ],
)
def test_predictions_that_cannot_be_matched(write, content, message):
    with pytest.raises(KeysetError, match=message):
        read_predictions(write("p.csv", content), DOCUMENTS, LabelledOptions())


def test_matching_by_order_is_said_when_a_column_might_be_the_id(write):
    with pytest.warns(InputWarning, match=r"matched by order.*--predictions-id-column"):
        read_predictions(write("p.csv", "doc,keyphrases\n=b,sun\n007,wind\n"), DOCUMENTS, LabelledOptions())
