"""Stage: train again without each corpus, part or language, on a short schedule, and score the development splits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
from pydantic import PositiveInt
from threadpoolctl import threadpool_limits

from keyset.bulk.workers import all_cores, map_in_order
from keyset.model.choosing import SetTerms
from keyset.model.measuring import f1_at
from keyset.model.training.examples import UNKNOWN, Batch, training_batches
from keyset.model.weights import ModelName
from keyset.settings import Settings
from keyset.storage import write_json
from keyset.text.languages import ENGLISH
from stages import params
from stages.model.common import MULTILINGUAL, dictionary, train_settings
from stages.model.held import held_out
from stages.model.mixture import Mixture, examples, mixture
from stages.model.tune import TuneSettings, development
from stages.run import SCORES, run

_TERMS = SetTerms(shared=0.5)  # held equal, so that only the training differs
_MOST_JOBS = 4  # each holds all the batches
_Sources = Mapping[tuple[str, str], list[Batch]]
_Scored = tuple[int, str, dict[str, list[float]]]  # a variant's place, its name, and F1 by corpus


class AblationSettings(Settings):
    models: list[ModelName]
    epochs: PositiveInt


def _by_source(vectors: str) -> _Sources:
    """By name and language. Each source is batched apart and once, so that leaving one out costs only the training."""
    whole = mixture(vectors)
    parts = {name: Mixture(corpora={name: corpus}) for name, corpus in whole.corpora.items()}
    return {
        (name, code): training_batches(own, dictionary(vectors, code), None, 0)
        for name, part in (parts | {"sentences": whole.model_copy(update={"corpora": {}})}).items()
        for code, own in examples(part).items()
    }


def _without(sources: _Sources, left_out: str = "") -> list[Batch]:
    return [batch for key, own in sources.items() if left_out not in key for batch in own]


def _english_variants(sources: _Sources) -> dict[str, Sequence[Batch]]:
    everything = _without(sources)
    unchunked = [replace(each, chunks=np.full_like(each.chunks, UNKNOWN)) for each in everything if each.targets.any()]
    # As many steps, on fewer different documents.
    half = [batch for own in sources.values() for batch in (own[::2] * 2)[: len(own)]]
    return {
        "everything": everything,
        **{f"without {name}": _without(sources, name) for name, _ in sources},
        "without the noun-phrase task": unchunked,
        "half of each source": half,
    }


def _score_share(model: ModelName, jobs: int, job: int) -> list[_Scored]:
    """Every `jobs`th variant."""
    from keyset.model.training.loop import train_network  # torch is slow to import, and params.yaml's check needs none

    threadpool_limits(1)
    epochs = params.section("ablation", AblationSettings).epochs
    tuned = params.section("tune", TuneSettings).models[model]
    settings = train_settings(tuned.networks[0])
    sources, mixed = _by_source(settings.vectors), mixture(settings.vectors).corpora
    held = {name: held_out(name, dictionary(settings.vectors, mixed[name].language)) for name in tuned.corpora}
    if settings.vectors == MULTILINGUAL:
        codes = dict.fromkeys(mixed[name].language for name in held if mixed[name].language != ENGLISH)
        variants: dict[str, Sequence[Batch]] = {"everything": _without(sources)}
        variants |= {f"without {code}": _without(sources, code) for code in codes}
    else:
        variants = _english_variants(sources)
    scored = []
    for place, (variant, batches) in list(enumerate(variants.items()))[job::jobs]:
        network, _ = train_network(batches, settings.schedule.model_copy(update={"epochs": epochs}))
        # An untrained chunker must not filter.
        terms = (
            _TERMS
            if any((each.chunks != UNKNOWN).any() for each in batches)
            else _TERMS.model_copy(update={"least_whole": 0})
        )
        judged = development(held, [network])
        f1 = {name: f1_at(own, terms).mean(axis=1).round(4).tolist() for name, own in judged.items()}
        scored.append((place, variant, f1))
    return scored


def ablate(model: ModelName) -> None:
    jobs = min(all_cores(), _MOST_JOBS)
    scored = chain.from_iterable(map_in_order(partial(_score_share, model, jobs), range(jobs), jobs))
    write_json(SCORES / f"model/ablation-{model}.json", {variant: f1 for _, variant, f1 in sorted(scored)})


if __name__ == "__main__":
    run(ablate)
