"""Train the one-pass agent by REINFORCE, with the set function as its reward. No labels are read."""

from collections.abc import Sequence

import numpy as np

from keyset.model.v1.search import observations
from keyset.model.v1.set_function import SetValue

_SET_SIZE = 10
_SAMPLES = 4
_EPOCHS = 3
_LEARNING_RATE = 0.02


def _log_probability_gradient(seen: np.ndarray, logits: np.ndarray, order: np.ndarray) -> np.ndarray:
    """For drawing the first _SET_SIZE of `order` one by one, without replacement."""
    odds = np.exp(logits[order] - logits.max()) + 1e-30
    left = np.cumsum(odds[::-1])[::-1, None]
    expected = np.cumsum((odds[:, None] * seen[order])[::-1], axis=0)[::-1] / left
    return (seen[order] - expected)[:_SET_SIZE].sum(axis=0)


def train_policy(functions: Sequence[SetValue], seed: int) -> tuple[float, ...]:
    """Sets are sampled by Gumbel top-k, and each is compared with the mean of its text's samples."""
    random = np.random.default_rng(seed)
    policy = np.array([1.0, 0, 0, 0])
    for _ in range(_EPOCHS):
        for number in random.permutation(len(functions)):
            function = functions[number]
            seen = observations(function)
            logits = seen @ policy
            orders = [np.argsort(-logits - random.gumbel(size=len(logits))) for _ in range(_SAMPLES)]
            rewards = np.array([function(order[:_SET_SIZE].tolist()) for order in orders])
            gradients = np.array([_log_probability_gradient(seen, logits, order) for order in orders])
            policy += _LEARNING_RATE * (rewards - rewards.mean()) @ gradients / _SAMPLES
    # Dividing by the weight on worth keeps the ranking, and puts the scores on the other searches' scale.
    return tuple(round(float(weight / abs(policy[0])), 3) for weight in policy)
