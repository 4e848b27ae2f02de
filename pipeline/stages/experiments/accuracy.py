"""Stage: equation 12's labels, by F1@M and by each set function."""

from pathlib import Path

import pyarrow as pa
from pydantic import PositiveInt

from keyset.encoders.transformer import best_device
from keyset.setmatch.set_function import SiameseSetFunction
from keyset.setmatch.set_training import triplets
from keyset.settings import Settings
from keyset.storage import TableFormat
from stages import params
from stages.experiments.controls import preferences
from stages.experiments.samples import sample
from stages.experiments.set_functions import variant_settings
from stages.run import MODELS, run

LABELS_PATH = Path("data/results/labels.parquet")
LABELS = TableFormat(
    "set labels", 1, {"variant": pa.string(), "id": pa.string(), "true": pa.int8(), "predicted": pa.int8()}
)


class AccuracySettings(Settings):
    benchmark: str
    documents: PositiveInt


def label() -> None:
    settings = params.section("accuracy", AccuracySettings)
    documents = sample(settings.benchmark, settings.documents)
    rows = []
    for variant in params.load()["set_functions"]["variants"]:
        function, training = SiameseSetFunction.load(MODELS / variant, device=best_device()), variant_settings(variant)
        pairs = triplets([each.text for each in documents], training.positive, training.negative)
        for document, triplet in zip(documents, pairs, strict=True):
            true, predicted = preferences(function, triplet, document.gold)
            rows.append({"variant": variant, "id": document.id, "true": true, "predicted": predicted})
    LABELS.write(LABELS_PATH, rows)


if __name__ == "__main__":
    run(label)
