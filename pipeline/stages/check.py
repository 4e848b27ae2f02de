"""Validate all of params.yaml at once. Each stage validates its own section again."""

import pkgutil

from keyset.errors import KeysetError
from keyset.extractors.registry import method_type
from stages import params
from stages.ingest import CorpusSettings
from stages.run import run

_SECTIONS = {
    "fetch": "stages.fetch:FetchSettings",
    "candidates": "stages.candidates:CandidateSettings",
    "distil": "stages.model.common:DistilSettings",
    "train": "stages.model.common:TrainSettings",
    "fit": "stages.model.common:FitSettings",
    "proposers": "keyset.setmatch.strategies:ProposerSettings",
    "setmatch_unions": "stages.setmatch.propose:UnionSettings",
    "setmatch_texts": "stages.setmatch.files:TrainingTextSettings",
    "prune": "stages.setmatch.prune:PruneSettings",
    "train_set_function": "keyset.setmatch.set_training:SetTrainingSettings",
    "train_agent": "keyset.setmatch.agent_training:AgentTrainingSettings",
    "extract": "stages.extract:ExtractSettings",
    "score": "stages.score:ScoreSettings",
    "trends_split": "keyset.trends.settings:Sources",
    "trends_count": "keyset.trends.settings:Counting",
    "trends_report": "keyset.trends.report.report:ReportSettings",
    "trends_weekly": "stages.trends.request:WeeklySettings",
    "trends_snapshot": "keyset.trends.snapshot:SnapshotSettings",
}
_KEYED_SECTIONS = ("ingest", "benchmarks", "methods")


def check() -> None:
    stored = params.load()
    known = {*_SECTIONS, *_KEYED_SECTIONS}
    for fault, names in (("an unknown", stored.keys() - known), ("no", known - stored.keys())):
        if names:
            raise KeysetError(f"params.yaml has {fault} section: {', '.join(sorted(map(str, names)))}.")
    for name, kind in _SECTIONS.items():
        params.section(name, pkgutil.resolve_name(kind))
    for corpus, settings in stored["ingest"].items():
        CorpusSettings.parse(settings, where=f"params.yaml, ingest.{corpus}")
    for method in stored["methods"]:
        method_type(method).settings_type.parse(params.method_settings(method), where=f"params.yaml, methods.{method}")
    if missing := set(stored["benchmarks"]) - stored["ingest"].keys():
        raise KeysetError(f"params.yaml names benchmarks that it does not ingest: {', '.join(sorted(missing))}.")


if __name__ == "__main__":
    run(check)
