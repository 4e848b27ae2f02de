"""Stage: JointGL's best N candidates, with their vectors, for the test documents and the agent's training texts."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import PositiveInt
from tqdm import tqdm

from keyset.encoders.transformer import TransformerEncoder, best_device
from keyset.records import Candidate
from keyset.setmatch.pools import Pruner, write_pools
from keyset.setmatch.strategies import ProposerSettings, Strategies, Strategy
from keyset.settings import Settings
from keyset.tables import read_candidates, read_documents
from stages import params
from stages.run import candidates_path, documents_path, run
from stages.setmatch.files import TRAINING_POOLS, pools_path, training_texts
from stages.setmatch.propose import UnionSettings


class PruneSettings(Settings):
    """`keep` is N. `training_documents` is None for all of them."""

    encoder: str
    keep: PositiveInt = 30
    training_strategy: Strategy
    training_documents: PositiveInt | None

    def pruner(self) -> Pruner:
        return Pruner(TransformerEncoder(self.encoder, device=best_device()), keep=self.keep)


def prune_into(path: Path, pruner: Pruner, texts: Mapping[str, str], sets: Sequence[Sequence[Candidate]]) -> None:
    pools = pruner.prune(texts.values(), sets)
    progress = tqdm(pools, f"Pruning {path.stem}", len(texts), unit="document", file=sys.stderr, mininterval=5)
    write_pools(path, dict(zip(texts, progress, strict=True)))


def prune_training(pruner: Pruner, strategies: Strategies, settings: PruneSettings, root: Path = Path()) -> None:
    texts = training_texts(root)[: settings.training_documents]
    sets = strategies.candidates(settings.training_strategy, texts)
    prune_into(TRAINING_POOLS, pruner, {str(at): text for at, text in enumerate(texts)}, sets)


def prune() -> None:
    settings = params.section("prune", PruneSettings)
    unions = params.section("setmatch_unions", UnionSettings)
    paths = {benchmark: candidates_path(unions.union_for(benchmark)) for benchmark in params.benchmarks()}
    pruner = settings.pruner()
    prune_training(pruner, Strategies(params.section("proposers", ProposerSettings)), settings)
    for benchmark, path in paths.items():
        texts = {each.id: each.text for each in read_documents(documents_path(benchmark), "test")}
        sets = read_candidates(path)[benchmark]
        prune_into(pools_path(benchmark), pruner, texts, [sets[document_id] for document_id in texts])


if __name__ == "__main__":
    run(prune)
