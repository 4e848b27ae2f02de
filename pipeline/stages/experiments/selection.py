"""Stage: the sets that the agent and simpler rules pick from one pool, with their rewards."""

from functools import partial

import numpy as np
from pydantic import PositiveInt

from keyset.setmatch.pooled_function import PooledSetFunction
from keyset.settings import Settings
from stages import params
from stages.experiments.agents import TOP, sample_pools
from stages.experiments.controls import greedy_search, random_subsets, weighted_sum
from stages.experiments.files import RANKINGS, RESULTS, WORKING, function_path
from stages.run import run


class SelectorSettings(Settings):
    random_draws: PositiveInt
    cosine_weight: float


def select() -> None:
    settings = params.section("selectors", SelectorSettings)
    trained, untrained = (PooledSetFunction.load(function_path(name)).reward for name in (WORKING, "untrained"))
    picks: dict[tuple[str, str], list[list[str]]] = {}
    for row in RANKINGS.read(RESULTS / "agents-test.parquet"):
        if row["run"] == WORKING:
            picks.setdefault((row["corpus"], row["id"]), []).append(row["phrases"])
    rows = []
    for (corpus, id_), pool in sample_pools("test", WORKING).items():
        phrases = [each.text for each in pool.candidates]
        count = len(phrases)
        alone = trained(pool, [[at] for at in range(count)])
        chosen = {
            "agent": [list(map(phrases.index, each)) for each in picks[corpus, id_]],
            "greedy": [greedy_search(partial(trained, pool), count, TOP)],
            "alone": [np.argsort(np.negative(alone))[:TOP].tolist()],
            "greedy-untrained": [greedy_search(partial(untrained, pool), count, TOP)],
            "sum": [np.argsort(-weighted_sum(pool, settings.cosine_weight))[:TOP].tolist()],
            "teacher": [list(range(count))[:TOP]],
            "random": random_subsets(count, TOP, settings.random_draws, id_),
        }
        for name, subsets in chosen.items():
            for draw, (subset, reward) in enumerate(zip(subsets, trained(pool, subsets), strict=True)):
                row = {"run": name, "draw": draw, "corpus": corpus, "id": id_}
                rows.append(row | {"phrases": [phrases[at] for at in subset], "reward": reward})
    RANKINGS.write(RESULTS / "selections.parquet", rows)


if __name__ == "__main__":
    run(select)
