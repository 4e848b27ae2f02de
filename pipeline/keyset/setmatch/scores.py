"""The score that users see beside a phrase."""

from keyset.setmatch.agent import Agent
from keyset.setmatch.pools import PrunedPool

_ROOT = 10


def phrase_scores(agent: Agent, pool: PrunedPool) -> list[float]:
    """The agent's probabilities, or their tenth roots for one with attention.

    That agent ends its training so sure of its order that all but its first probabilities would print as zero.
    """
    power = 1 / _ROOT if agent.shape.attention else 1
    return [each**power for each in agent.probabilities(pool)]
