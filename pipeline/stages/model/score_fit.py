"""Stage: what `keyset fit` gains on a corpus that the model never trained on, by the number of labelled documents."""

import random

import numpy as np
from pydantic import PositiveInt

from keyset.model.adjusting import Labelled
from keyset.model.scorer import Scorer
from keyset.model.weights import find_model
from keyset.scoring.intervals import bootstrap
from keyset.settings import Settings
from keyset.storage import write_json
from keyset.text.languages import ENGLISH, language
from stages import params
from stages.corpora import papyrus_rows
from stages.model.common import WEIGHTS
from stages.run import SCORES, run, source_path


class FitCurveSettings(Settings):
    """`table` is a source in the form of Papyrus. Every `held_out_every`th of its rows is scored."""

    table: str
    held_out_every: PositiveInt
    sizes: list[PositiveInt]


def score_fit(name: str) -> None:
    settings = FitCurveSettings.parse(params.load()["score_fit"][name], where=f"params.yaml, score_fit.{name}")
    rows, every = list(papyrus_rows(source_path(settings.table)).values()), settings.held_out_every
    train, dev = [row for at, row in enumerate(rows) if at % every], rows[::every]
    documents = [*dev, *random.Random(0).sample(train, min(len(train), max(settings.sizes)))]
    texts, golds = [text for text, _ in documents], [phrases for _, phrases in documents]
    labelled = Labelled(Scorer(*find_model(WEIGHTS, "fast")), language(ENGLISH), texts, golds)
    before, place = labelled.f1(None)[:, : len(dev)], np.arange(len(documents)) - len(dev)
    curve = [{"documents": 0, "f1": before.mean(axis=1).tolist(), "gain": None}]
    for size in settings.sizes:
        after = labelled.f1(labelled.fit((place >= 0) & (place < size)))[:, : len(dev)]
        curve.append({"documents": size, "f1": after.mean(axis=1).tolist(), "gain": bootstrap(after[0] - before[0])})
    write_json(SCORES / f"model/fit-{name}.json", {"held_out": len(dev), "curve": curve})


if __name__ == "__main__":
    run(score_fit)
