"""Train the agent by REINFORCE, with the frozen set function as its reward: equations 10 and 11."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor

from keyset.errors import KeysetError
from keyset.setmatch.agent import Activation, Agent, AgentShape, sample_subset
from keyset.setmatch.loop import Curve, Schedule, fingerprint, train
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.set_function import SiameseSetFunction

Reward = Callable[[PrunedPool, Iterable[int]], float]


class AgentTrainingSettings(Schedule):
    """`subset` is K. `baseline` is taken off each reward: the teacher's own reward, or a fixed number."""

    subset: PositiveInt = 15
    baseline: Literal["teacher"] | float = "teacher"
    activation: Activation = "none"


class SetReward:
    """F(S, D). Each document is read once, and each of its subsets is scored once."""

    def __init__(self, function: SiameseSetFunction) -> None:
        self._function = function
        self._documents: dict[PrunedPool, Tensor] = {}
        self._rewards: dict[tuple[PrunedPool, frozenset[int]], float] = {}

    def __call__(self, pool: PrunedPool, subset: Iterable[int]) -> float:
        members = frozenset(subset)
        if (pool, members) not in self._rewards:
            self._rewards[pool, members] = self.of_each(pool, [members])[0]
        return self._rewards[pool, members]

    def of_each(self, pool: PrunedPool, subsets: Iterable[Iterable[int]]) -> list[float]:
        if pool not in self._documents:
            self._documents[pool] = self._function.read_document(pool.text)
        return self._function.match(self._documents[pool], [pool.phrases_of(each) for each in subsets]).tolist()


def policy_loss(log_probabilities: Tensor, subset: list[int], advantage: float) -> Tensor:
    """The loss whose gradient is minus equation 11, where log pi(S) is the sum of its phrases' log-probabilities."""
    return -advantage * log_probabilities[subset].sum()


def train_agent(
    pools: Iterable[PrunedPool],
    reward: Reward,
    settings: AgentTrainingSettings,
    *,
    encoder: str,
    keep: int,
    device: str = "cpu",
    checkpoint: Path | None = None,
    reward_fingerprint: str = "",
) -> tuple[Agent, Curve]:
    """`encoder` and `keep` say how the pools were made. A pool of K or fewer offers no choice, and is left out."""
    examples = [pool for pool in pools if len(pool.candidates) > settings.subset]
    if not examples:
        raise KeysetError(f"No training text has more than {settings.subset} candidates. Lower the agent's `subset`.")
    shape = AgentShape(encoder=encoder, dimensions=len(examples[0].document), keep=keep, activation=settings.activation)
    agent = Agent(shape, seed=settings.seed).to(device)
    curve = train(
        agent,
        lambda batch: _episodes(agent, [examples[at] for at in batch], reward, settings),
        [len(pool.candidates) for pool in examples],
        settings,
        label=f"Agent, {len(examples)} documents",
        checkpoint=checkpoint,
        inputs=fingerprint(
            reward_fingerprint, encoder, [(pool.text, [each.text for each in pool.candidates]) for pool in examples]
        ),
    )
    return agent, curve


def _episodes(
    agent: Agent, pools: Sequence[PrunedPool], reward: Reward, settings: AgentTrainingSettings
) -> dict[str, Tensor]:
    losses, rewards = [], []
    for pool in pools:
        log_probabilities = agent(pool)
        subset = sample_subset(log_probabilities, settings.subset)
        # A pool is in JointGL's order, so its first K are the teacher's set.
        earned, teacher = reward(pool, subset), reward(pool, range(settings.subset))
        baseline = teacher if settings.baseline == "teacher" else settings.baseline
        losses.append(policy_loss(log_probabilities, subset, earned - baseline))
        rewards.append((earned, teacher))
    mean_reward, mean_teacher = torch.tensor(rewards).mean(dim=0)
    return {"loss": torch.stack(losses).mean(), "reward": mean_reward, "teacher_reward": mean_teacher}
