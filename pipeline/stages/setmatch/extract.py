"""Stage: the trained agent's phrases for every benchmark, from the stored pools."""

from collections.abc import Mapping

from keyset.extractors.base import by_score
from keyset.records import Keyphrase
from keyset.setmatch.agent import Agent
from keyset.setmatch.pools import PrunedPool, read_pools
from keyset.setmatch.scores import phrase_scores
from keyset.tables import write_predictions
from stages import params
from stages.run import predictions_path, run
from stages.setmatch.files import AGENT, pools_path

TOP = 15


def predictions(agent: Agent, pools: Mapping[str, PrunedPool]) -> list[tuple[str, list[Keyphrase]]]:
    return [
        (document_id, list(by_score(pool.candidates, phrase_scores(agent, pool), pool.text))[:TOP])
        for document_id, pool in pools.items()
    ]


def extract() -> None:
    agent = Agent.load(AGENT)
    for benchmark in params.benchmarks():
        pools = read_pools(pools_path(benchmark))
        write_predictions(predictions_path("setmatch", benchmark), predictions(agent, pools))


if __name__ == "__main__":
    run(extract)
