"""Stage: train every agent of the ablations with each seed, and store its phrases."""

from pathlib import Path
from typing import Any

from pydantic import Field

from keyset.encoders.transformer import best_device
from keyset.setmatch.agent_training import AgentTrainingSettings, SetReward, train_agent
from keyset.setmatch.pools import read_pools
from keyset.setmatch.set_function import SiameseSetFunction
from keyset.settings import Settings
from keyset.tables import write_predictions
from stages import params
from stages.run import MODELS, run
from stages.setmatch.extract import predictions
from stages.setmatch.files import TRAINING_POOLS, pools_path, write_curve


class AgentRun(Settings):
    set_function: str
    changes: dict[str, Any] = Field(default_factory=dict)


class AgentsSettings(Settings):
    common: dict[str, Any]
    seeds: list[int] = Field(min_length=1)
    runs: dict[str, AgentRun]


def agent_predictions_path(name: str, seed: int, benchmark: str) -> Path:
    return Path("data/agents") / f"{name}-{seed}" / f"{benchmark}.parquet"


def train_agents() -> None:
    settings = params.section("agents", AgentsSettings)
    pruning = params.load()["prune"]
    training = read_pools(TRAINING_POOLS).values()
    pools = {benchmark: read_pools(pools_path(benchmark)) for benchmark in pruning["documents"]}
    rewards: dict[str, SetReward] = {}
    for name, each in settings.runs.items():
        if each.set_function not in rewards:
            rewards[each.set_function] = SetReward(
                SiameseSetFunction.load(MODELS / each.set_function, device=best_device())
            )
        for seed in settings.seeds:
            values = settings.common | each.changes | {"seed": seed}
            agent, curve = train_agent(
                training,
                rewards[each.set_function],
                AgentTrainingSettings.parse(values, where=f"params.yaml, agents.runs.{name}"),
                encoder=pruning["encoder"],
                keep=pruning["keep"],
                device=best_device(),
            )
            write_curve(f"agents/{name}-{seed}", curve)
            for benchmark in pools:
                write_predictions(agent_predictions_path(name, seed, benchmark), predictions(agent, pools[benchmark]))


if __name__ == "__main__":
    run(train_agents)
