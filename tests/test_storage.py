from dataclasses import replace

import pytest

from keyset import Keyphrase, KeysetError
from keyset.storage import atomic
from keyset.tables import DOCUMENTS, PREDICTIONS, read_predictions, write_predictions


def test_predictions_round_trip(tmp_path):
    predictions = {"007": [Keyphrase("solar panel", 0.5, ((0, 11),)), Keyphrase("invented", 0.1)], "empty": []}
    write_predictions(tmp_path / "out.parquet", predictions.items())
    assert read_predictions(tmp_path / "out.parquet") == predictions


def test_another_kind_or_a_later_version_is_refused(tmp_path):
    path = tmp_path / "out.parquet"
    replace(PREDICTIONS, version=2).write(path, [])
    with pytest.raises(KeysetError, match="later release"):
        PREDICTIONS.read(path)
    with pytest.raises(KeysetError, match="not a keyset documents file"):
        DOCUMENTS.read(path)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "report.md"
    path.write_text("old")
    with pytest.raises(RuntimeError), atomic(path) as scratch:
        scratch.write_text("half")
        raise RuntimeError
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("report.md", "old")]
