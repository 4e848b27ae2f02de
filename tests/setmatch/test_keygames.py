import numpy as np
import pytest

from keyset import Extractor
from keyset.encoders.onnx import unit
from keyset.extractors.keygames import players_and_topics
from keyset.setmatch.keygames import play, priors


def test_the_prior_adds_closeness_to_the_title_and_early_recurrence():
    vectors, topics = np.array([[1, 0], [0.6, 0.8], [-1, 0]]), np.array([[1.0, 0]])
    early = np.array([1 / 2, 1 + 1 / 4, 1 / 3]) / (1 + 1 / 4)
    assert priors(vectors, topics, [[5], [0, 30], [9]]) == pytest.approx(early + np.array([1, 0.6, 0]))


@pytest.mark.parametrize("highest", [1, 2])
def test_the_sums_agree_with_the_payoff_of_each_pair(highest):
    random = np.random.default_rng(0)
    vectors, prior = unit(random.normal(size=(7, 4))), highest * random.random(7)
    s, a, b, others = vectors @ vectors.T, prior[:, None], prior[None], 1 - np.eye(7)
    payoffs = others * np.array(
        [
            [b * s + a * (1 - b), a * b + (1 - s) * (1 - b)],
            [(1 - s) * b + (1 - a) * (1 - b), (1 - a) * b + s * (1 - b)],
        ]
    )
    shares, total = np.full((2, 7), 0.5), 0
    for _ in range(50):
        shares = shares * np.maximum(np.einsum("mnij,nj->mi", payoffs, shares), 1e-9)
        shares /= shares.sum(axis=0)
        total += shares[0]
    assert play(vectors, prior) == pytest.approx(total, abs=1e-4)


def test_a_lone_word_plays_only_if_it_is_a_name():
    players, topics = players_and_topics("Drought hits the wheat harvest\n\nThe farmers of Kansas want cheap loans.")
    assert [each.text for each in players] == ["wheat harvest", "Kansas", "cheap loans"]
    assert [each.text for each in topics] == ["Drought", "wheat harvest"]


def test_the_titles_phrase_wins_and_one_player_is_enough(texts):
    ranked, alone, none = Extractor("keygames").extract([texts[0], "The heat pump.", "The pump."])
    assert ranked[0].text == "Tidal turbines"
    assert ([each.text for each in alone], none) == (["heat pump"], [])
