"""Stage: JointGL's best N candidates, with their vectors, for the test documents."""

from keyset.errors import KeysetError
from keyset.setmatch.pools import write_pools
from keyset.tables import read_candidates, read_documents
from stages import params
from stages.run import benchmark_path, candidates_path, run
from stages.setmatch.files import pools_path
from stages.setmatch.propose import UnionSettings
from stages.setmatch.prune_training import PruneSettings, with_progress


def prune() -> None:
    settings = params.section("prune", PruneSettings)
    unions = params.section("setmatch_unions", UnionSettings)
    pruner = settings.pruner()
    for benchmark in params.benchmarks():
        path = candidates_path(unions.union_for(benchmark) or settings.strategy)
        sets = read_candidates(path).get(benchmark) if path.exists() else None
        if sets is None:
            raise KeysetError(
                f"No stage makes the candidates {path.stem} of {benchmark}. "
                "Add the pattern to candidates.patterns, or list the benchmark in setmatch_unions.benchmarks."
            )
        texts = {each.id: each.text for each in read_documents(benchmark_path(benchmark), "test")}
        pools = with_progress(pruner.prune(texts.values(), [sets[each] for each in texts]), benchmark, len(texts))
        write_pools(pools_path(benchmark), dict(zip(texts, pools, strict=True)))


if __name__ == "__main__":
    run(prune)
