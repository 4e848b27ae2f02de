from itertools import combinations, islice

import numpy as np
import pytest

from keyset.encoders.onnx import unit
from keyset.model.learning.policy import train_policy
from keyset.model.v1.search import agent, beam, greedy
from keyset.model.v1.set_function import SetValue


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


def test_the_agent_learns_to_avoid_redundancy():
    functions = [random_function(seed, 25, coverage=0) for seed in range(120)]
    policy = train_policy(functions[:100], seed=0)
    trained, untrained = (
        np.mean([each(first(agent(each, weights), 10)) for each in functions[100:]])
        for weights in (policy, (1, 0, 0, 0))
    )
    assert trained > untrained
