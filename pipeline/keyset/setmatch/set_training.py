"""Train the published set function to prefer a document's full candidate set to a truncated one: equation 5."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pydantic import Field, PositiveInt
from torch import Tensor
from torch.nn.functional import cosine_similarity

from keyset.errors import KeysetError
from keyset.setmatch import losses
from keyset.setmatch.loop import Curve, Schedule, fingerprint, train
from keyset.setmatch.set_function import SetFunctionShape, SiameseSetFunction, as_text
from keyset.setmatch.strategies import Strategies, Strategy


class SetTrainingSettings(SetFunctionShape, losses.LossSettings, Schedule):
    """`documents` is None for all of them."""

    documents: PositiveInt | None = None
    positive: Strategy = "a1-whole"
    negative: Strategy = "a1-512"
    dropout: float = Field(default=0.0, ge=0, lt=1)


class Triplet(NamedTuple):
    document: str
    positive: list[str]
    negative: list[str]


def triplets(texts: Iterable[str], positive: str, negative: str) -> Iterable[Triplet]:
    strategies = Strategies()
    for text in texts:
        sets = [[each.text for each in strategies.candidates(name, [text])[0]] for name in (positive, negative)]
        yield Triplet(text, *sets)


def batch_losses(
    function: SiameseSetFunction, batch: Sequence[Triplet], settings: SetTrainingSettings
) -> dict[str, Tensor]:
    """The paper's C, where it has no sign, is read as the positive set."""
    texts = [text for each in batch for text in (each.document, as_text(each.positive), as_text(each.negative))]
    documents, positives, negatives = function.cls_vectors(texts).unflatten(0, (-1, 3)).unbind(dim=1)
    latent_documents, latent_sets = function.documents.encode(documents), function.sets.encode(positives)
    better = cosine_similarity(latent_documents, latent_sets)
    worse = cosine_similarity(latent_documents, function.sets.encode(negatives))
    return settings.weighed(
        triplet=losses.triplet(better[:, None], worse[:, None], settings.margin),
        orthogonal=losses.orthogonal(latent_documents, latent_sets),
        reconstruction=losses.reconstruction(documents, function.documents.decode(latent_documents))
        + losses.reconstruction(positives, function.sets.decode(latent_sets)),
    )


def untrained_set_function(settings: SetTrainingSettings, device: str = "cpu") -> SiameseSetFunction:
    shape = SetFunctionShape(encoder=settings.encoder, latent_dimensions=settings.latent_dimensions)
    return SiameseSetFunction(shape, device=device, dropout=settings.dropout, seed=settings.seed)


def train_set_function(
    texts: Iterable[str], settings: SetTrainingSettings, *, device: str = "cpu", checkpoint: Path | None = None
) -> tuple[SiameseSetFunction, Curve]:
    """Train on the first texts whose two sets differ. Equal sets give the triplet loss no gradient."""
    informative = (each for each in triplets(texts, settings.positive, settings.negative) if each[1] != each[2])
    examples = list(islice(informative, settings.documents))
    if not examples:
        raise KeysetError(
            f"{settings.positive} and {settings.negative} give the same candidates for every training text. "
            "Train on longer texts, or lower the number of tokens in the negative strategy's name."
        )
    function = untrained_set_function(settings, device)
    curve = train(
        function,
        lambda batch: batch_losses(function, [examples[at] for at in batch], settings),
        [len(each.document) for each in examples],
        settings,
        label=f"Set function, {len(examples)} documents",
        checkpoint=checkpoint,
        inputs=fingerprint(examples),
    )
    return function, curve
