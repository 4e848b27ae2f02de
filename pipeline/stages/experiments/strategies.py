"""Stage: the candidates of every strategy in Table 3."""

from keyset.records import Candidate
from keyset.setmatch.strategies import ProposerSettings, Strategies, Strategy
from keyset.settings import Settings
from keyset.tables import write_candidates
from stages import params
from stages.experiments.samples import SampleSizes, sample
from stages.run import candidates_path, run


class StrategiesSettings(Settings):
    names: list[Strategy]
    documents: SampleSizes


def propose_all() -> None:
    settings = params.section("strategies", StrategiesSettings)
    strategies = Strategies(params.section("proposers", ProposerSettings))
    sets: dict[str, dict[str, dict[str, list[Candidate]]]] = {name: {} for name in settings.names}
    for benchmark, size in settings.documents.items():
        documents = sample(benchmark, size)
        for name in settings.names:
            found = strategies.candidates(name, [each.text for each in documents])
            sets[name][benchmark] = {each.id: candidates for each, candidates in zip(documents, found, strict=True)}
    for name in settings.names:
        write_candidates(candidates_path(name), sets[name])


if __name__ == "__main__":
    run(propose_all)
