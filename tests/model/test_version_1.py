import json
import shutil
from itertools import combinations, islice
from pathlib import Path

import numpy as np
import pytest

from keyset import Extractor, KeysetError
from keyset.encoders.onnx import unit
from keyset.model.v1.search import beam, greedy
from keyset.model.v1.set_function import SetValue
from keyset.model.weights import SHIPPED


def random_function(seed, size=8, coverage=2.0):
    random = np.random.default_rng(seed)
    vectors = unit(random.normal(size=(size, 6)))
    penalty = random.random((size, size)) ** 4
    worth = np.sort(random.normal(size=size))[::-1].copy()
    return SetValue(worth, penalty + penalty.T, vectors @ unit(np.ones(6)), vectors @ vectors.T, coverage)


def first(picks, count):
    return [phrase for phrase, _ in islice(picks, count)]


def test_a_worked_value():
    function = SetValue(np.array([2.0, 1.0]), np.full((2, 2), 0.5), np.array([0.6, 0.8]), np.eye(2), 2**0.5)
    assert function([0, 1]) == pytest.approx(3 - 0.5 + 1.4)


@pytest.mark.parametrize("seed", range(5))
def test_greedy_gains_add_up_to_the_value(seed):
    function = random_function(seed)
    picks = list(islice(greedy(function), 5))
    assert sum(gain for _, gain in picks) == pytest.approx(function([phrase for phrase, _ in picks]))


def test_beam_escapes_the_trap_that_greedy_falls_into():
    penalty = np.array([[0, 2, 2], [2, 0, 0], [2, 0, 0]], dtype=float)
    function = SetValue(np.array([3.0, 2.5, 2.4]), penalty, np.zeros(3), np.eye(3), 0)
    assert first(greedy(function), 2) == [0, 1]
    assert tuple(first(beam(function, 2), 2)) == max(combinations(range(3), 2), key=lambda pair: function(list(pair)))


STORED = Path(__file__).parent / "version-1"
RANKED = json.loads((STORED / "ranked.json").read_text())  # by the release that wrote these weights


@pytest.fixture
def folder(tmp_path):
    """That release's vectors are still the shipped ones."""
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    shutil.copy(SHIPPED / "vectors-english.safetensors", tmp_path / "vectors.safetensors")
    return tmp_path


@pytest.mark.parametrize("run", RANKED["runs"])
def test_old_weights_rank_as_they_did(folder, run):
    found = Extractor(run["method"], weights=folder, **run["settings"]).extract(RANKED["texts"], 8)
    for phrases, expected in zip(found, run["found"], strict=True):
        assert [[each.text, list(map(list, each.spans))] for each in phrases] == [row[::2] for row in expected]
        assert [each.score for each in phrases] == pytest.approx([row[1] for row in expected], abs=2e-3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"log_letters"', '"log_leters"', "no term 'log_leters'"),
        ('"coverage": ', '"coverage": NaN, "redundancy": ', "NaN"),
    ],
)
def test_damaged_old_weights_are_refused(folder, old, new, message):
    (folder / "scalars.json").write_text((folder / "scalars.json").read_text().replace(old, new))
    with pytest.raises(KeysetError, match=message):
        Extractor("fast", weights=folder)


def test_old_weights_refuse_what_they_cannot_do(folder):
    with pytest.raises(KeysetError, match="version 1"):
        Extractor("fast", weights=folder, max_words=2)
    with pytest.raises(KeysetError, match="version 2"):
        Extractor("fast", weights=folder).extract("Solar panels", top="auto")
