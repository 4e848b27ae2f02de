"""Stage: the pools of a sample of each benchmark, from the paper's union for it, and of the training texts."""

from keyset.setmatch.strategies import ProposerSettings, Strategies, Strategy
from stages import params
from stages.experiments.samples import MAIN_PIPELINE, SampleSizes, sample
from stages.run import run
from stages.setmatch.files import pools_path
from stages.setmatch.prune import PruneSettings, prune_into, prune_training


class SamplePruneSettings(PruneSettings):
    unions: dict[str, Strategy]
    documents: SampleSizes


def prune() -> None:
    settings = params.section("prune", SamplePruneSettings)
    strategies = Strategies(params.section("proposers", ProposerSettings))
    pruner = settings.pruner()
    prune_training(pruner, strategies, settings, MAIN_PIPELINE)
    for benchmark, size in settings.documents.items():
        texts = {each.id: each.text for each in sample(benchmark, size)}
        sets = strategies.candidates(settings.unions[benchmark], list(texts.values()))
        prune_into(pools_path(benchmark), pruner, texts, sets)


if __name__ == "__main__":
    run(prune)
