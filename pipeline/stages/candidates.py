"""Stage: the candidates of one pattern for every test document, from its first tokens or from all of it."""

from pydantic import PositiveInt

from keyset.settings import Settings
from keyset.tables import read_documents, write_candidates
from keyset.text.patterns import pattern_candidates
from keyset.text.tokens import truncate
from stages import params
from stages.run import benchmark_path, candidates_path, run


class CandidateSettings(Settings):
    patterns: list[str]
    truncate_at: PositiveInt


def candidates(pattern: str, extent: str) -> None:
    limit = params.section("candidates", CandidateSettings).truncate_at
    write_candidates(
        candidates_path(f"{pattern}-{extent}"),
        {
            benchmark: {
                each.id: pattern_candidates(each.text if extent == "whole" else truncate(each.text, limit), pattern)
                for each in read_documents(benchmark_path(benchmark), "test")
            }
            for benchmark in params.benchmarks()
        },
    )


if __name__ == "__main__":
    run(candidates)
