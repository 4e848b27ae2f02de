from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch

from keyset import Extractor, KeysetError
from keyset.records import Candidate
from keyset.setmatch import weights
from keyset.setmatch.agent import FILE, Agent, AgentShape
from keyset.setmatch.agent_training import AgentTrainingSettings, log_likelihoods, sample_orders, train_agent
from keyset.setmatch.pools import PrunedPool
from stages.experiments.controls import greedy_search, pair_accuracy, rank_correlation

BEST = {1, 5, 8}
ATTENDING = {"attention": 8, "samples": 32, "likelihood": "draws", "epochs": 60, "learning_rate": 0.03}
POOL = PrunedPool(
    "", [Candidate(str(at), str(at)) for at in range(10)], [0.0] * 10, np.eye(10, dtype="f4"), np.ones(10, "f4")
)


def toy_reward(pool, subsets):
    """No sum of the phrases' own scores: the last right phrase is worth the most."""
    return [(len(BEST & set(each)) / 3) ** 2 for each in subsets]


def trained(**settings):
    settings = AgentTrainingSettings(**{"subset": 3, "epochs": 150, "learning_rate": 0.01} | settings)
    return train_agent([POOL, POOL], toy_reward, settings, encoder="toy", keep=10)


@pytest.mark.parametrize("settings", [{}, {"seed": 1}, ATTENDING])
def test_the_agent_finds_the_best_subset_that_its_teacher_misses(settings):
    agent, curve = trained(**settings)
    assert set(np.argsort(agent.probabilities(POOL))[-3:]) == BEST
    assert curve[-1]["teacher_reward"] == pytest.approx(1 / 9)


def test_a_fixed_baseline_replaces_the_teachers_reward():
    (_, teacher), (_, same), (_, other) = (trained(epochs=3, baseline=each) for each in ("teacher", 1 / 9, 1.0))
    assert teacher == same != other


def test_pools_that_offer_no_choice_are_refused():
    with pytest.raises(KeysetError, match="more than 10 candidates"):
        trained(subset=10)


def test_subsets_are_drawn_without_replacement_in_proportion():
    torch.manual_seed(0)
    draws = sample_orders(torch.tensor([0.6, 0.3, 0.1]).log(), 4000)[:, :2].tolist()
    assert all(first != second for first, second in draws)
    shares = Counter(map(tuple, draws))
    assert shares[0, 1] / 4000 == pytest.approx(0.6 * 0.3 / 0.4, abs=0.03)
    assert shares[2, 0] / 4000 == pytest.approx(0.1 * 0.6 / 0.9, abs=0.02)


@pytest.mark.parametrize(("activation", "ignores"), [("none", True), ("tanh", False)])
def test_the_published_agent_ignores_the_document(activation, ignores):
    agent = Agent(AgentShape(encoder="toy", dimensions=10, activation=activation))
    other = replace(POOL, document=np.arange(10, dtype="f4"))
    assert np.allclose(agent.probabilities(POOL), agent.probabilities(other), atol=1e-6) == ignores


def test_greedy_search_finds_the_toy_optimum():
    assert set(greedy_search(lambda subsets: toy_reward(POOL, subsets), 10, 3)) == BEST


def test_rank_correlation_is_undefined_for_a_constant():
    assert rank_correlation([1, 2, 3], [9, 4, 1]) == pytest.approx(-1)
    assert rank_correlation([1, 2, 3], [4, 4, 4]) is None


def test_pair_accuracy_leaves_out_sets_of_equal_f1():
    assert pair_accuracy([1, 3, 2], [0, 0, 5]) == 0.5
    assert pair_accuracy([1, 2], [4, 4]) is None


def test_the_likelihood_of_draws_is_taken_over_what_is_left():
    log_probabilities, orders = torch.tensor([0.6, 0.3, 0.1]).log(), torch.tensor([[2, 0, 1]])
    assert log_likelihoods(log_probabilities, orders, 2, "draws").exp().item() == pytest.approx(0.1 * 0.6 / 0.9)
    assert log_likelihoods(log_probabilities, orders, 2, "product").exp().item() == pytest.approx(0.1 * 0.6)


def test_the_untrained_attending_agent_is_its_teacher():
    agent = Agent(AgentShape(encoder="toy", dimensions=10, attention=4, cues=True))
    weights = 1 / np.arange(1, 11)
    assert agent.probabilities(POOL) == pytest.approx(weights / weights.sum())


def test_through_attention_one_phrase_changes_the_odds_between_others():
    agent, _ = trained(**ATTENDING | {"epochs": 5})
    # The swap keeps every cosine with the document, so only attention can pass it on.
    other = replace(POOL, phrases=POOL.phrases[[*range(9), 5]])
    before, after = (each[0] - each[1] for each in (agent(POOL), agent(other)))
    assert abs(before - after) > 1e-5


def test_the_shipped_agent_needs_no_training(labelled):
    found = Extractor("setmatch").extract(list(labelled), top=8)
    hits = [{each.text.lower() for each in own} & set(gold) for own, gold in zip(found, labelled.values(), strict=True)]
    assert sum(map(len, hits)) >= 7
    assert min(own[4].score for own in found) > 0.01
    assert [own[0].text.lower() for own in found] == ["tidal turbines", "sparse indexes", "wheat harvest"]


@pytest.mark.parametrize("settings", [{"activation": "tanh"}, {"attention": 4, "cues": True}])
def test_an_agent_survives_saving(tmp_path, settings):
    agent, _ = trained(epochs=2, **settings)
    agent.save(tmp_path)
    assert Agent.load(tmp_path).probabilities(POOL) == agent.probabilities(POOL)


def test_a_bad_model_folder_is_explained(tmp_path, monkeypatch, tiny_bert):
    def refuses(message):
        with pytest.raises(KeysetError, match=message):
            Extractor("setmatch", model=tmp_path)

    refuses("holds no trained SetMatch model")
    (tmp_path / FILE).write_text("not weights")
    refuses("cannot be read as safetensors")
    weights.write_weights(tmp_path / FILE, "checkpoint", {}, {})
    refuses("not a keyset SetMatch agent file")
    Agent(AgentShape(encoder=tiny_bert, dimensions=3)).save(tmp_path)
    refuses("was not trained on the vectors")
    monkeypatch.setattr(weights, "VERSION", 0)
    refuses("later release")


def test_blocked_phrases_take_no_place_in_the_pool(tmp_path, tiny_bert, texts):
    Agent(AgentShape(encoder=tiny_bert, dimensions=16, keep=4)).save(tmp_path)
    [first] = Extractor("setmatch", model=tmp_path).extract(texts[0])
    [second] = Extractor("setmatch", model=tmp_path, block=[each.text for each in first]).extract(texts[0])
    assert len(first) == len(second) == 4
    assert not {each.text for each in first} & {each.text for each in second}
