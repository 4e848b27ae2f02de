"""Train the pooled set function with equation 5's three losses, on pairs of subsets of stored pools."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor

from keyset.errors import KeysetError
from keyset.setmatch import losses
from keyset.setmatch.loop import Curve, Schedule, fingerprint, train
from keyset.setmatch.pairs import PairSource, draw_pairs, favoured
from keyset.setmatch.pooled_function import PooledSetFunction, PooledShape
from keyset.setmatch.pools import PrunedPool


class PooledTrainingSettings(losses.LossSettings, Schedule):
    """A step draws `draws` pairs of `subset` phrases from each of its pools.

    The cues' few weights start at zero and have far to go, so they have a rate of their own.
    """

    pairs: PairSource = "title"
    subset: PositiveInt = 15
    draws: PositiveInt = 16
    cues: bool = True
    cue_learning_rate: PositiveFloat = 3e-3


def batch_losses(
    function: PooledSetFunction, batch: Sequence[tuple[PrunedPool, Tensor]], settings: PooledTrainingSettings
) -> dict[str, Tensor]:
    """The paper's C, where it has no sign, is read as a document's first positive set."""
    pooled = [
        function.pooled(pool, torch.cat(draw_pairs(wanted, settings.pairs, settings.subset, settings.draws)))
        for pool, wanted in batch
    ]
    documents, sets, cues = map(torch.stack, zip(*pooled, strict=True))
    better, worse = function(documents, sets, cues).chunk(2, dim=1)
    latent_documents, latent_sets = function.documents.encode(documents), function.sets.encode(sets[:, 0])
    return settings.weighed(
        triplet=losses.triplet(better, worse, settings.margin),
        orthogonal=losses.orthogonal(latent_documents, latent_sets),
        reconstruction=losses.reconstruction(documents, function.documents.decode(latent_documents))
        + losses.reconstruction(sets[:, 0], function.sets.decode(latent_sets)),
    )


def train_pooled_function(
    pools: Iterable[PrunedPool], settings: PooledTrainingSettings, *, checkpoint: Path | None = None
) -> tuple[PooledSetFunction, Curve]:
    """A pool gives pairs only if some of its candidates are favoured and some are not. It is too small for a GPU."""
    marked = ((pool, favoured(pool, settings.pairs)) for pool in pools)
    examples = [(pool, wanted) for pool, wanted in marked if 0 < wanted.sum() < len(wanted)]
    if not examples:
        raise KeysetError(
            f"No training text gives a pair of the kind {settings.pairs!r}. "
            "Titles need `prune.hold_out_titles`, and texts that repeat a phrase of their first sentence."
        )
    function = PooledSetFunction(PooledShape(dimensions=len(examples[0][0].document), cues=settings.cues))
    curve = train(
        function,
        lambda batch: batch_losses(function, [examples[at] for at in batch], settings),
        [0] * len(examples),
        settings,
        label=f"Set function, {len(examples)} documents",
        checkpoint=checkpoint,
        inputs=fingerprint([(pool.title, pool.text, pool.scores) for pool, _ in examples]),
        groups=[
            {"params": [*function.documents.parameters(), *function.sets.parameters()]},
            {"params": [function.cues], "lr": settings.cue_learning_rate},
        ],
    )
    return function, curve
