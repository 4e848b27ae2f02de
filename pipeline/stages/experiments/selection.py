"""Stage: the sets that the agent, its teacher, chance and greedy search pick from one pool, with their rewards."""

from functools import partial
from pathlib import Path

import pyarrow as pa
from pydantic import NonNegativeInt, PositiveInt

from keyset.encoders.transformer import best_device
from keyset.setmatch.agent_training import SetReward
from keyset.setmatch.pools import read_pools
from keyset.setmatch.set_function import SiameseSetFunction
from keyset.settings import Settings
from keyset.storage import TableFormat
from keyset.tables import read_predictions
from stages import params
from stages.experiments.agents import AgentsSettings, agent_predictions_path
from stages.experiments.controls import greedy_search, random_subsets
from stages.run import MODELS, run
from stages.setmatch.files import pools_path

SELECTIONS_PATH = Path("data/results/selections.parquet")
SELECTIONS = TableFormat(
    "selections",
    1,
    {
        "benchmark": pa.string(),
        "id": pa.string(),
        "selector": pa.string(),
        "draw": pa.int64(),
        "phrases": pa.list_(pa.string()),
        "reward": pa.float64(),
    },
)


class SelectorSettings(Settings):
    """Greedy search is slow, so it gets only the first `greedy_documents` of each benchmark."""

    agent: str
    random_draws: PositiveInt
    greedy_documents: NonNegativeInt


def select() -> None:
    settings, agents = params.section("selectors", SelectorSettings), params.section("agents", AgentsSettings)
    size = agents.common["subset"]
    reward = SetReward(SiameseSetFunction.load(MODELS / agents.runs[settings.agent].set_function, device=best_device()))
    rows = []
    for benchmark in params.load()["prune"]["documents"]:
        picks = [read_predictions(agent_predictions_path(settings.agent, seed, benchmark)) for seed in agents.seeds]
        for number, (document_id, pool) in enumerate(read_pools(pools_path(benchmark)).items()):
            phrases = [each.text for each in pool.candidates]
            chosen = {
                "agent": [[phrases.index(each.text) for each in pick[document_id][:size]] for pick in picks],
                "teacher": [list(range(len(phrases)))[:size]],
                "random": random_subsets(len(phrases), size, settings.random_draws, document_id),
            }
            if number < settings.greedy_documents:
                chosen["greedy"] = [greedy_search(partial(reward.of_each, pool), len(phrases), size)]
            for selector, subsets in chosen.items():
                for draw, subset in enumerate(subsets):
                    row = {"benchmark": benchmark, "id": document_id, "selector": selector, "draw": draw}
                    rows.append(row | {"phrases": [phrases[at] for at in subset], "reward": reward(pool, subset)})
    SELECTIONS.write(SELECTIONS_PATH, rows)


if __name__ == "__main__":
    run(select)
