"""A stored set function of either kind, as the agent's reward."""

from collections.abc import Callable, Sequence
from pathlib import Path

from keyset.setmatch import pooled_function
from keyset.setmatch.pooled_function import PooledSetFunction
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.set_function import SetReward, SiameseSetFunction

Reward = Callable[[PrunedPool, Sequence[Sequence[int]]], Sequence[float]]


def load_reward(folder: Path, *, device: str = "cpu") -> Reward:
    if (folder / pooled_function.FILE).is_file():
        return PooledSetFunction.load(folder).reward
    return SetReward(SiameseSetFunction.load(folder, device=device))
