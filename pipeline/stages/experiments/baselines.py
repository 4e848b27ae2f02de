"""Stage: one point-wise method's ranking of a sample."""

from itertools import islice
from typing import Any

from keyset.extractors.base import Runtime
from keyset.extractors.registry import method_type
from keyset.settings import Settings
from keyset.tables import write_predictions
from stages import params
from stages.experiments.samples import SampleSizes, sample
from stages.run import predictions_path, run

# Enough to leave 15 distinct phrases in a ranking with repeats.
_KEPT = 200


class BaselineSettings(Settings):
    method: str
    settings: dict[str, Any]
    documents: SampleSizes


def rank_baseline(name: str) -> None:
    """`Extractor` is left out: it would drop JointGL's repeats, which the `repeats` protocol counts."""
    from keyset.encoders.transformer import best_device

    baseline = BaselineSettings.parse(params.load()["baselines"][name], where=f"params.yaml, baselines.{name}")
    kind = method_type(baseline.method)
    on_gpu = best_device() == "cuda" and baseline.method != "embedrank"  # whose ONNX Runtime is built for the CPU
    method = kind(kind.settings_type.parse(baseline.settings, where=name), Runtime("cuda" if on_gpu else "cpu"))
    for benchmark, size in baseline.documents.items():
        documents = sample(benchmark, size)
        rankings = method.rank([document.text for document in documents], _KEPT)
        write_predictions(
            predictions_path(name, benchmark),
            ((each.id, list(islice(ranking, _KEPT))) for each, ranking in zip(documents, rankings, strict=True)),
        )


if __name__ == "__main__":
    run(rank_baseline)
