"""Train the agent by REINFORCE, with the frozen set function as its reward: equations 10 and 11."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import PositiveInt
from torch import Tensor

from keyset.errors import KeysetError
from keyset.setmatch.agent import Activation, Agent, AgentShape
from keyset.setmatch.loop import Curve, Schedule, fingerprint, train
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.rewards import Reward

Likelihood = Literal["product", "draws"]


class AgentTrainingSettings(Schedule):
    """`subset` is K. `baseline` is taken off each reward: the teacher's own reward, or a fixed number.

    A step draws `samples` sets from each of its pools. The last three settings are `AgentShape`'s.
    """

    subset: PositiveInt = 15
    baseline: Literal["teacher"] | float = "teacher"
    samples: PositiveInt = 1
    likelihood: Likelihood = "product"
    activation: Activation = "none"
    attention: PositiveInt | None = None
    cues: bool = False


def sample_orders(log_probabilities: Tensor, count: int) -> Tensor:
    """(count, N): draws without replacement, by sorting the log-probabilities plus Gumbel noise."""
    noise = -torch.empty(count, len(log_probabilities)).exponential_().log()
    return (log_probabilities.detach().cpu() + noise).argsort(dim=1, descending=True)


def log_likelihoods(log_probabilities: Tensor, orders: Tensor, size: int, likelihood: Likelihood) -> Tensor:
    """log pi of the first `size` of each order, (orders,).

    `product` is equation 9, which treats the draws as if each phrase were put back, and so biases the gradient.
    `draws` is their true probability: each is normalised over the phrases that are left.
    """
    ordered = log_probabilities[orders]
    if likelihood == "draws":
        ordered = ordered - ordered.flip(1).logcumsumexp(dim=1).flip(1)
    return ordered[:, :size].sum(dim=1)


def train_agent(
    pools: Iterable[PrunedPool],
    reward: Reward,
    settings: AgentTrainingSettings,
    *,
    device: str = "cpu",
    checkpoint: Path | None = None,
    reward_fingerprint: str = "",
    **pruning: Any,
) -> tuple[Agent, Curve]:
    """`pruning` tells `AgentShape` how the pools were made. A pool of K or fewer offers no choice, and is left out."""
    examples = [pool for pool in pools if len(pool.candidates) > settings.subset]
    if not examples:
        raise KeysetError(f"No training text has more than {settings.subset} candidates. Lower the agent's `subset`.")
    network = settings.model_dump(include={"activation", "attention", "cues"})
    agent = Agent(AgentShape(dimensions=len(examples[0].document), **pruning, **network), seed=settings.seed).to(device)
    curve = train(
        agent,
        lambda batch: _episodes(agent, [examples[at] for at in batch], reward, settings),
        [len(pool.candidates) for pool in examples],
        settings,
        label=f"Agent, {len(examples)} documents",
        checkpoint=checkpoint,
        inputs=fingerprint(
            reward_fingerprint, pruning, [(pool.text, [each.text for each in pool.candidates]) for pool in examples]
        ),
    )
    return agent, curve


def _episodes(
    agent: Agent, pools: Sequence[PrunedPool], reward: Reward, settings: AgentTrainingSettings
) -> dict[str, Tensor]:
    losses, rewards = [], []
    for pool in pools:
        log_probabilities = agent(pool)
        orders = sample_orders(log_probabilities, settings.samples)
        # A pool is in JointGL's order, so its first K are the teacher's set.
        teacher, *scores = reward(pool, [list(range(settings.subset)), *orders[:, : settings.subset].tolist()])
        earned = log_probabilities.new_tensor(scores)
        advantages = earned - (teacher if settings.baseline == "teacher" else settings.baseline)
        likelihoods = log_likelihoods(log_probabilities, orders, settings.subset, settings.likelihood)
        losses.append(-(advantages * likelihoods).mean())
        rewards.append((earned.mean().item(), teacher))
    mean_reward, mean_teacher = torch.tensor(rewards).mean(dim=0)
    return {"loss": torch.stack(losses).mean(), "reward": mean_reward, "teacher_reward": mean_teacher}
