"""Stage: train every run's agent with each seed, and store its phrases beside its teacher's."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from keyset.encoders.transformer import best_device
from keyset.setmatch.agent import Agent
from keyset.setmatch.agent_training import AgentTrainingSettings, train_agent
from keyset.setmatch.pools import PrunedPool, read_pools
from keyset.setmatch.rewards import load_reward
from stages import params
from stages.experiments.files import RANKINGS, RESULTS, WORKING, function_path, sample_pools_path, training_pools_path
from stages.experiments.runs import AgentsSettings
from stages.run import run
from stages.setmatch.files import write_curve

TOP = 15


def sample_pools(split: str, name: str) -> dict[tuple[str, str], PrunedPool]:
    """By corpus and id."""
    paths = sorted(sample_pools_path(split, name).glob("*.parquet"))
    return {(path.stem, id_): pool for path in paths for id_, pool in read_pools(path).items()}


def _rankings(
    name: str, pools: dict[tuple[str, str], PrunedPool], agents: Sequence[Agent | None]
) -> Iterator[dict[str, Any]]:
    """None stands for the teacher."""
    for draw, agent in enumerate(agents):
        for (corpus, id_), pool in pools.items():
            order = np.argsort(np.negative(agent.probabilities(pool) if agent else pool.scores), kind="stable")
            phrases = [pool.candidates[at].text for at in order[:TOP]]
            yield {"run": name, "draw": draw, "corpus": corpus, "id": id_, "phrases": phrases}


def train_agents() -> None:
    stored, settings = params.load(), params.section("agents", AgentsSettings)
    pools_of, training_pools, reward_of = cache(sample_pools), cache(read_pools), cache(load_reward)

    @cache
    def trained(training: str, function: str, own: AgentTrainingSettings) -> tuple[Agent, list[dict[str, float]]]:
        pools = training_pools(training_pools_path(training)).values()
        reward = reward_of(function_path(function), device=best_device())
        return train_agent(pools, reward, own, device=best_device(), **stored["pruner"])

    rows: dict[str, list[dict[str, Any]]] = {"test": [], "dev": []}
    for name, each in settings.runs().items():
        agents = []
        for seed in settings.seeds:
            own = AgentTrainingSettings.parse(each.agent | {"seed": seed}, where=f"params.yaml, agents, {name}")
            agent, curve = trained(each.training, each.set_function, own)
            write_curve(f"agents/{name}-{seed}", curve)
            agents.append(agent)
        rows["test"] += _rankings(name, pools_of("test", each.pools), agents)
        for strategy in stored["pools"]["dev"] if name == WORKING else ():
            rows["dev"] += _rankings(strategy, pools_of("dev", strategy), agents)
    for split, found in rows.items():
        for name in stored["pools"][split]:
            found += _rankings(f"teacher/{name}", pools_of(split, name), [None])
        RANKINGS.write(RESULTS / f"agents-{split}.parquet", found)


if __name__ == "__main__":
    run(train_agents)
