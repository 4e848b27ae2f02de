"""Stage: one B strategy, and its union with A1, for the benchmarks that use that union."""

from keyset.errors import KeysetError
from keyset.records import Candidate
from keyset.setmatch.strategies import ProposerSettings, Strategies, Strategy
from keyset.settings import Settings
from keyset.tables import read_documents, write_candidates
from stages import params
from stages.run import benchmark_path, candidates_path, run


class UnionSettings(Settings):
    """`benchmarks` lists, for each B strategy, the benchmarks whose candidates are its union with A1."""

    benchmarks: dict[Strategy, list[str]]

    def union_for(self, benchmark: str) -> str | None:
        strategies = [strategy for strategy, users in self.benchmarks.items() if benchmark in users]
        if len(strategies) > 1:
            raise KeysetError(f"params.yaml lists {benchmark} more than once in setmatch_unions.benchmarks.")
        return f"a1+{strategies[0]}" if strategies else None


def propose(strategy: str) -> None:
    users = params.section("setmatch_unions", UnionSettings).benchmarks[strategy]
    strategies = Strategies(params.section("proposers", ProposerSettings))
    sets: dict[str, dict[str, dict[str, list[Candidate]]]] = {strategy: {}, f"a1+{strategy}": {}}
    for benchmark in filter(users.__contains__, params.benchmarks()):
        documents = read_documents(benchmark_path(benchmark), "test")
        for name in sets:
            found = strategies.candidates(name, [each.text for each in documents])
            sets[name][benchmark] = {each.id: candidates for each, candidates in zip(documents, found, strict=True)}
    for name in sets:
        write_candidates(candidates_path(name), sets[name])


if __name__ == "__main__":
    run(propose)
