"""Stage: the pools of the unlabelled texts that both networks train on."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pydantic import NonNegativeFloat, PositiveInt
from tqdm import tqdm

from keyset.encoders.transformer import TransformerEncoder, best_device
from keyset.setmatch.pairs import split_title
from keyset.setmatch.pools import PrunedPool, Pruner, write_pools
from keyset.setmatch.strategies import ProposerSettings, Strategies, Strategy
from keyset.settings import Settings
from stages import params
from stages.run import run
from stages.setmatch.files import TRAINING_POOLS, TrainingTextSettings


class PruneSettings(Settings):
    """`keep` is N, and `recurrence` is `Pruner`'s. `training_documents` is None for all of them.

    `strategy` gives the candidates of users' texts, and of a benchmark that has no union.
    """

    encoder: str
    keep: PositiveInt = 30
    recurrence: NonNegativeFloat = 0.0
    strategy: Strategy = "a1-whole"
    training_strategy: Strategy
    training_documents: PositiveInt | None
    hold_out_titles: bool = False

    def pruner(self, encoder: TransformerEncoder | None = None) -> Pruner:
        encoder = encoder or TransformerEncoder(self.encoder, device=best_device())
        return Pruner(encoder, keep=self.keep, recurrence=self.recurrence)


def with_progress(pools: Iterable[PrunedPool], name: str, count: int) -> Iterable[PrunedPool]:
    return tqdm(pools, f"Pruning {name}", count, unit="document", file=sys.stderr, mininterval=5)


def training_pools(
    texts: Sequence[str], pruner: Pruner, strategies: Strategies, settings: PruneSettings
) -> dict[str, PrunedPool]:
    parts = [split_title(text) if settings.hold_out_titles else ("", text) for text in texts]
    parts = parts[: settings.training_documents]
    bodies = [body for _, body in parts]
    pools = pruner.prune(bodies, strategies.candidates(settings.training_strategy, bodies))
    return {
        str(at): replace(pool, title=parts[at][0])
        for at, pool in enumerate(with_progress(pools, "training texts", len(parts)))
    }


def prune_training() -> None:
    settings = params.section("prune", PruneSettings)
    texts = params.section("setmatch_texts", TrainingTextSettings).texts()
    strategies = Strategies(params.section("proposers", ProposerSettings))
    write_pools(TRAINING_POOLS, training_pools(texts, settings.pruner(), strategies, settings))


if __name__ == "__main__":
    run(prune_training)
