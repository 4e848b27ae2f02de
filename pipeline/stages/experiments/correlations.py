"""Stage: does each set function rank subsets of one size as their true F1 does?"""

from pydantic import PositiveInt

from keyset.encoders.transformer import best_device
from keyset.scoring.f1 import document_f1
from keyset.setmatch.pools import read_pools
from keyset.setmatch.rewards import Reward, load_reward
from keyset.settings import Settings
from stages import params
from stages.experiments.controls import pair_accuracy, random_subsets, rank_correlation
from stages.experiments.files import AGREEMENT, RESULTS, WORKING, function_path, sample_pools_path
from stages.experiments.samples import sample
from stages.run import run


class CorrelationSettings(Settings):
    """The literal function runs the encoder on each subset, so it gets only `literal_documents` of each benchmark."""

    subsets: PositiveInt
    size: PositiveInt
    literal_documents: PositiveInt


def correlate() -> None:
    stored, settings = params.load(), params.section("correlations", CorrelationSettings)
    names = ["literal", "untrained", *stored["set_functions"]["variants"]]
    rewards: dict[str, Reward] = {name: load_reward(function_path(name), device=best_device()) for name in names}
    rewards["teacher"] = lambda pool, subsets: [sum(pool.scores[at] for at in sorted(each)) for each in subsets]
    rows = []
    for corpus, size in stored["pools"]["test"][WORKING]["documents"].items():
        pools = read_pools(sample_pools_path("test", WORKING, corpus))
        documents = [each for each in sample(corpus, size) if len(pools[each.id].candidates) > settings.size]
        for number, document in enumerate(documents):
            pool = pools[document.id]
            subsets = random_subsets(len(pool.candidates), settings.size, settings.subsets, document.id)
            sets = [pool.phrases_of(each) for each in subsets]
            f1 = document_f1(sets, [document.gold] * len(sets), settings.size).tolist()
            for name, reward in rewards.items():
                if name != "literal" or number < settings.literal_documents:
                    scores = reward(pool, subsets)
                    found = {"rho": rank_correlation(scores, f1), "accuracy": pair_accuracy(scores, f1)}
                    rows.append({"function": name, "corpus": corpus, "id": document.id} | found)
    AGREEMENT.write(RESULTS / "agreement.parquet", rows)


if __name__ == "__main__":
    run(correlate)
