import subprocess
import sys

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client

from keyset import Extractor, KeysetError

ADDED = ["rank", "keyphrase", "score", "start", "end"]


@pytest.fixture(scope="module")
def extractor():
    return Extractor("fast")


@pytest.fixture
def frame():
    abstracts = ["Tidal turbines turn strong currents into power.", None, " ", "Grain prices rose after the harvest."]
    return pd.DataFrame({"id": ["007", "b", "c", "d"], "abstract": abstracts, "year": [2019, 2020, 2021, 2022]})


def test_a_row_for_each_phrase(extractor, frame, tmp_path):
    frame.index = [5, 5, 1, 0]
    before = frame.copy()
    found = extractor.extract_frame(frame, text="abstract", top=2)
    assert list(found) == ["id", "year", *ADDED]
    assert list(found.itertuples(name=None)) == [
        (at, row.id, row.year, rank, phrase.text, phrase.score, *phrase.spans[0])
        for (at, row), phrases in zip(frame.iterrows(), extractor.extract(frame["abstract"], 2), strict=True)
        for rank, phrase in enumerate(phrases, 1)
    ]
    assert set(found["id"]) == {"007", "d"}
    found.to_parquet(tmp_path / "phrases.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "phrases.parquet"), found)
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("rows", [slice(0), slice(1, 3)])
def test_no_phrases_give_the_same_columns(extractor, frame, rows):
    found = extractor.extract_frame(frame[rows], text="abstract")
    assert found.empty
    assert found.dtypes.equals(extractor.extract_frame(frame, text="abstract").dtypes)


def test_several_columns_are_joined():
    frame = pd.DataFrame({"title": ["Heat pumps", None], "body": ["Wind farms", "Coral reefs"]})
    found = Extractor("tfidf").extract_frame(frame, text=["title", "body"])
    assert dict(zip(found["keyphrase"], found["start"], strict=True)) == {
        "Heat pumps": 0,
        "Wind farms": 12,
        "Coral reefs": 0,
    }


@pytest.mark.parametrize(
    ("change", "text", "message"),
    [
        (lambda frame: frame, "text", "no column 'text'.*'abstract'"),
        (lambda frame: frame, "year", "Column 'year'.*not a string"),
        (lambda frame: frame, [], "name of a column"),
        (lambda frame: frame[["abstract", "abstract"]], "abstract", "more than one column"),
        (lambda frame: frame.assign(score=1), "abstract", "Rename yours"),
        (lambda frame: frame["abstract"], "abstract", "not Series"),
        (dd.from_pandas, "abstract", "map_partitions"),
    ],
)
def test_bad_input(extractor, frame, change, text, message):
    with pytest.raises(KeysetError, match=message):
        extractor.extract_frame(change(frame), text=text)


def test_through_dask(extractor, frame, tmp_path):
    expected = extractor.extract_frame(frame, text="abstract", top=3)
    phrases = dd.from_pandas(frame, npartitions=4).map_partitions(extractor.extract_frame, text="abstract", top=3)
    pd.testing.assert_frame_equal(phrases.compute(scheduler="threads"), expected, check_dtype=False)
    with Client(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        phrases.to_parquet(tmp_path / "phrases")
    stored = pd.read_parquet(tmp_path / "phrases")
    pd.testing.assert_frame_equal(stored, expected, check_dtype=False, check_names=False)


def test_extraction_alone_does_not_import_pandas():
    program = "import sys, keyset; keyset.Extractor('fast').extract('Heat pumps'); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
