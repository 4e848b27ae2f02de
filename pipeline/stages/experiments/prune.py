"""Stage: the pools of the training texts, or of samples of the `dev` or `test` splits, made in several ways."""

from collections.abc import Sequence

import numpy as np
from pydantic import NonNegativeFloat

from keyset.encoders.transformer import TransformerEncoder, WordVectors, best_device
from keyset.setmatch.pools import Pruner, write_pools
from keyset.setmatch.strategies import ProposerSettings, Strategies, Strategy
from keyset.settings import Settings
from stages import params
from stages.experiments.files import sample_pools_path, training_pools_path
from stages.experiments.samples import MAIN_PIPELINE, SampleSizes, sample
from stages.run import run
from stages.setmatch.files import TrainingTextSettings
from stages.setmatch.prune_training import PruneSettings, training_pools, with_progress


class TrainingPools(Settings):
    texts: TrainingTextSettings
    prune: PruneSettings


class SamplePools(Settings):
    """`strategy` is one for all corpora, or one for each."""

    strategy: Strategy | dict[str, Strategy]
    recurrence: NonNegativeFloat
    documents: SampleSizes


class RememberingEncoder(TransformerEncoder):
    """The ways of making pools differ little in what they embed, so each text and phrase is embedded once."""

    def __init__(self, model: str) -> None:
        super().__init__(model, device=best_device())
        self._read: dict[tuple[bool, tuple[str, ...]], WordVectors] = {}
        self._embedded: dict[str, np.ndarray] = {}

    def read(self, words: Sequence[str], *, first_window_only: bool = False) -> WordVectors:
        if (key := (first_window_only, tuple(words))) not in self._read:
            self._read[key] = super().read(words, first_window_only=first_window_only)
        return self._read[key]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        new = [each for each in texts if each not in self._embedded]
        self._embedded.update(zip(new, super().embed(new), strict=True))
        return np.array([self._embedded[each] for each in texts], dtype=np.float32).reshape(-1, self.dimensions)


def prune(split: str) -> None:
    stored = params.load()
    encoder = RememberingEncoder(stored["pruner"]["encoder"])
    strategies = Strategies(params.section("proposers", ProposerSettings))
    for name, values in stored["pools"][split].items():
        where = f"params.yaml, pools.{split}.{name}"
        if split == "training":
            own = TrainingPools.parse(values | {"prune": stored["pruner"] | values["prune"]}, where=where)
            pools = training_pools(own.texts.texts(MAIN_PIPELINE), own.prune.pruner(encoder), strategies, own.prune)
            write_pools(training_pools_path(name), pools)
            continue
        settings = SamplePools.parse(values, where=where)
        pruner = Pruner(encoder, keep=stored["pruner"]["keep"], recurrence=settings.recurrence)
        for corpus, size in settings.documents.items():
            texts = {each.id: each.text for each in sample(corpus, size, split)}
            strategy = settings.strategy if isinstance(settings.strategy, str) else settings.strategy[corpus]
            found = pruner.prune(texts.values(), strategies.candidates(strategy, list(texts.values())))
            pools = dict(zip(texts, with_progress(found, f"{corpus}, {name}", len(texts)), strict=True))
            write_pools(sample_pools_path(split, name, corpus), pools)


if __name__ == "__main__":
    run(prune)
