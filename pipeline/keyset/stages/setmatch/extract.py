"""Stage: the trained agent's phrases for every benchmark, from the stored pools."""

from collections.abc import Mapping

from keyset.extractors.base import by_score
from keyset.learning.setmatch.agent import Agent
from keyset.learning.setmatch.pools import Pool, read_pools
from keyset.records import Keyphrase
from keyset.stages import params
from keyset.stages.run import predictions_path, run
from keyset.stages.setmatch.files import AGENT, pools_path
from keyset.tables import write_predictions

TOP = 15


def predictions(agent: Agent, pools: Mapping[str, Pool]) -> list[tuple[str, list[Keyphrase]]]:
    return [
        (document_id, list(by_score(pool.candidates, agent.probabilities(pool), pool.text))[:TOP])
        for document_id, pool in pools.items()
    ]


def extract() -> None:
    agent = Agent.load(AGENT)
    for benchmark in params.benchmarks():
        pools = read_pools(pools_path(benchmark))
        write_predictions(predictions_path("setmatch", benchmark), predictions(agent, pools))


if __name__ == "__main__":
    run(extract)
