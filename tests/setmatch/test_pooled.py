from dataclasses import replace

import numpy as np
import pytest
import torch

from keyset import KeysetError
from keyset.encoders.onnx import unit
from keyset.records import Candidate
from keyset.setmatch.cues import cue_table
from keyset.setmatch.pairs import draw_pairs, favoured, split_title
from keyset.setmatch.pooled_function import PooledSetFunction, PooledShape
from keyset.setmatch.pooled_training import PooledTrainingSettings, train_pooled_function
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.rewards import load_reward
from keyset.text.patterns import pattern_candidates

TEXT = "Farmers expect a poor season for the wheat harvest. The drought hurts. Bakers fear the drought."
VECTORS = np.random.default_rng(0).normal(size=(6, 8)).astype("f4")
POOL = PrunedPool(TEXT, pattern_candidates(TEXT), [0.0] * 5, VECTORS[:5], VECTORS[5], "Drought hits wheat harvests")


def chosen(mask):
    return [each.text for each, member in zip(POOL.candidates, mask, strict=True) if member]


def test_the_title_is_the_first_sentence():
    assert split_title("Dry spring\n\nFarmers worry. Prices rise.") == ("Dry spring", "Farmers worry. Prices rise.")
    assert split_title("Farmers worry.") == ("", "Farmers worry.")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("title", ["wheat harvest"]),
        ("title-words", ["wheat harvest", "drought"]),
        ("teacher", ["Farmers", "poor season"]),
        ("truncated", ["wheat harvest", "drought", "Bakers"]),
    ],
)
def test_what_each_source_favours(source, expected):
    assert chosen(favoured(POOL, source)) == expected


@pytest.mark.parametrize(("size", "fits"), [(3, 3), (15, 4)])
def test_a_pair_has_equal_sizes_and_one_more_favoured_phrase(size, fits):
    wanted = favoured(POOL, "title-words")
    positives, negatives = draw_pairs(wanted, "title-words", size, 50)
    assert set(positives.sum(dim=1).tolist()) == set(negatives.sum(dim=1).tolist()) == {fits}
    assert set(((positives & wanted).sum(dim=1) - (negatives & wanted).sum(dim=1)).tolist()) == {1}


def test_cues_count_the_whole_text_and_place_an_absent_phrase_last():
    drought = pattern_candidates(TEXT[: TEXT.index("Bakers")])[3]
    table = cue_table(TEXT, [drought, Candidate("dry hot spring", "dri hot spring")])
    assert table[0] - table[1] == pytest.approx([-np.log(2), np.log(2), 0, -np.log(3), 1])
    assert cue_table("", []).shape == (0, 5)


def test_the_untrained_function_is_the_pooled_cosine():
    function = PooledSetFunction(PooledShape(dimensions=8, cues=True))
    cosine = unit(unit(VECTORS[[0, 3]]).sum(axis=0)) @ unit(VECTORS[5])
    assert function.reward(POOL, [[0, 3], [3, 0]]) == pytest.approx([cosine, cosine], abs=1e-6)


@pytest.mark.parametrize("cues", [True, False])
def test_training_puts_the_titles_phrase_first_and_survives_saving(tmp_path, cues):
    def best(reward):
        return int(np.argmax(reward(POOL, [[at] for at in range(5)])))

    settings = PooledTrainingSettings(subset=1, epochs=60, learning_rate=0.01, margin=0.2, cues=cues)
    function, _ = train_pooled_function([POOL], settings)
    function.save(tmp_path)
    assert best(PooledSetFunction(function.shape).reward) != best(load_reward(tmp_path)) == 2
    assert bool(torch.any(function.cues != 0)) == cues


def test_pools_without_titles_are_refused():
    with pytest.raises(KeysetError, match="hold_out_titles"):
        train_pooled_function([replace(POOL, title="")], PooledTrainingSettings())
