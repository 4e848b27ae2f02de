"""Stage: does the set function rank equal-sized subsets as their true F1 does?"""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa
from pydantic import PositiveInt

from keyset.encoders.transformer import best_device
from keyset.records import Document
from keyset.setmatch.agent_training import SetReward
from keyset.setmatch.pools import PrunedPool, read_pools
from keyset.setmatch.set_function import SiameseSetFunction
from keyset.setmatch.set_training import untrained_set_function
from keyset.settings import Settings
from keyset.storage import TableFormat
from stages import params
from stages.experiments.controls import random_subsets, rank_correlation, set_f1
from stages.experiments.samples import sample
from stages.experiments.set_functions import variant_settings
from stages.run import MODELS, run
from stages.setmatch.files import pools_path

CORRELATIONS_PATH = Path("data/results/correlations.parquet")
CORRELATIONS = TableFormat(
    "correlations", 1, {"benchmark": pa.string(), "id": pa.string(), "measure": pa.string(), "rho": pa.float64()}
)
_SIZE_STEP = 5


class CorrelationSettings(Settings):
    set_function: str
    subsets: PositiveInt
    size: PositiveInt


def _correlations(
    document: Document, pool: PrunedPool, rewards: Mapping[str, SetReward], settings: CorrelationSettings
) -> dict[str, float | None]:
    count = len(pool.candidates)
    subsets = random_subsets(count, settings.size, settings.subsets, document.id)
    f1 = set_f1([pool.phrases_of(each) for each in subsets], document.gold).tolist()
    found = {name: rank_correlation(reward.of_each(pool, subsets), f1) for name, reward in rewards.items()}
    found["pointwise"] = rank_correlation([sum(pool.scores[at] for at in sorted(each)) for each in subsets], f1)
    sizes = range(_SIZE_STEP, count + 1, _SIZE_STEP)
    growing = [random_subsets(count, size, 1, f"{document.id} {size}")[0] for size in sizes]
    return found | {"size": rank_correlation(rewards["trained"].of_each(pool, growing), sizes)}


def correlate() -> None:
    settings = params.section("correlations", CorrelationSettings)
    rewards = {
        "trained": SetReward(SiameseSetFunction.load(MODELS / settings.set_function, device=best_device())),
        "untrained": SetReward(untrained_set_function(variant_settings(settings.set_function), best_device())),
    }
    rows = []
    for benchmark in params.load()["prune"]["documents"]:
        pools = read_pools(pools_path(benchmark))
        for document in sample(benchmark, len(pools)):
            if len(pools[document.id].candidates) > max(settings.size, _SIZE_STEP):
                for measure, rho in _correlations(document, pools[document.id], rewards, settings).items():
                    rows.append({"benchmark": benchmark, "id": document.id, "measure": measure, "rho": rho})
    CORRELATIONS.write(CORRELATIONS_PATH, rows)


if __name__ == "__main__":
    run(correlate)
