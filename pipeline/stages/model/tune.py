"""Stage: choose each model's set terms on the development splits, score it there, and write the folder of weights."""

import shutil
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from keyset.encoders.hub import REVISIONS
from keyset.model.choosing import LARGEST_AUTOMATIC, SetTerms
from keyset.model.measuring import f1_at
from keyset.model.network_files import Network, load_network
from keyset.model.training.tuning import Development, mean_f1, tuned_terms
from keyset.model.weights import Model, ModelName, save_weights
from keyset.settings import Settings
from keyset.storage import write_json
from stages import params
from stages.model.common import (
    NETWORKS,
    VECTORS,
    WEIGHTS,
    dictionary,
    encoder_name,
    encoder_of,
    train_settings,
)
from stages.model.held import Held, held_out
from stages.model.mixture import mixture
from stages.run import SCORES, run

_VARIANTS = {
    "no set terms": {"shared": 0, "similar": 0},
    "no test of being a noun phrase": {"least_whole": 0},
    "no floor on worth": {"floor": 0},
}


class ModelSettings(Settings):
    """The `networks` to average, and the `corpora` whose development splits choose the set terms.

    `nesting` lets them choose `nests_from` too. In English it gains next to nothing, and its phrases read as padding.
    """

    networks: list[str]
    corpora: list[str]
    nesting: bool = False


class TuneSettings(Settings):
    models: dict[ModelName, ModelSettings]


def development(corpora: Mapping[str, Sequence[Held]], networks: Sequence[Network]) -> Development:
    return {name: [batch.judged(networks) for batch in held] for name, held in corpora.items()}


def _scores(corpora: Development, terms: SetTerms) -> dict[str, Any]:
    by_size = {name: f1_at(each, terms, range(1, LARGEST_AUTOMATIC + 1)).mean(axis=1) for name, each in corpora.items()}
    automatic = {
        name: np.concatenate([batch.automatic_f1(batch.picks(terms), terms) for batch in each]).mean()
        for name, each in corpora.items()
    }
    variants = {name: terms.model_copy(update=change) for name, change in _VARIANTS.items()}
    return {
        "terms": terms.model_dump(),
        "documents": {name: sum(len(batch.sizes) for batch in each) for name, each in corpora.items()},
        "by_size": {name: each.round(4).tolist() for name, each in by_size.items()},
        "automatic": {name: round(float(each), 4) for name, each in automatic.items()},
        "mean": round(mean_f1(corpora, terms), 4),
        "variants": {name: round(mean_f1(corpora, each), 4) for name, each in variants.items()},
    }


def tune() -> None:
    models: dict[ModelName, Model] = {}
    networks: dict[str, Network] = {}
    scores = {}
    WEIGHTS.mkdir(parents=True, exist_ok=True)
    for name, settings in params.section("tune", TuneSettings).models.items():
        networks |= {each: load_network(NETWORKS / f"{each}.safetensors") for each in settings.networks}
        widest = max(map(train_settings, settings.networks), key=lambda each: each.layers or 0)
        encoder, vectors, mixed = encoder_of(widest), widest.vectors, mixture(widest.vectors).corpora
        corpora = {
            each: held_out(each, dictionary(vectors, mixed[each].language), encoder) for each in settings.corpora
        }
        developed = development(corpora, [networks[each] for each in settings.networks])
        terms = tuned_terms(developed, nesting=settings.nesting)
        scores[name] = _scores(developed, terms)
        models[name] = Model(
            encoder=encoder_name(vectors),
            revision=REVISIONS.get(encoder_name(vectors)),
            vectors=vectors,
            networks=tuple(settings.networks),
            layers=widest.layers,
            terms=terms,
        )
        shutil.copyfile(VECTORS / f"{vectors}.safetensors", WEIGHTS / f"vectors-{vectors}.safetensors")
    save_weights(WEIGHTS, models, networks)
    write_json(SCORES / "model/development.json", scores)


if __name__ == "__main__":
    run(tune)
