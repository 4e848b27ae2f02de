"""Validate all of params.yaml at once. Each stage validates its own section again."""

import pkgutil
import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from keyset.errors import KeysetError
from keyset.extractors.registry import method_type
from keyset.trends.counting import check_methods
from keyset.trends.settings import Counting, Sources
from stages import params
from stages.benchmark import BenchmarkSettings
from stages.ingest import CorpusSettings
from stages.run import LABELS, RAW, run
from stages.setmatch.propose import UnionSettings
from stages.setmatch.train_set_function import function_settings
from stages.trends.store import stage_of

_SECTIONS = {
    "fetch": "stages.fetch:FetchSettings",
    "candidates": "stages.candidates:CandidateSettings",
    "tune": "stages.model.tune:TuneSettings",
    "ablation": "stages.model.ablate:AblationSettings",
    "score_languages": "stages.model.score_languages:LanguageSettings",
    "proposers": "keyset.setmatch.strategies:ProposerSettings",
    "setmatch_unions": "stages.setmatch.propose:UnionSettings",
    "setmatch_texts": "stages.setmatch.files:TrainingTextSettings",
    "prune": "stages.setmatch.prune_training:PruneSettings",
    "train_agent": "keyset.setmatch.agent_training:AgentTrainingSettings",
    "report": "stages.report:ReportSettings",
    "extract": "stages.extract:ExtractSettings",
    "score": "stages.score:ScoreSettings",
    "trends_split": "keyset.trends.settings:Sources",
    "trends_count": "keyset.trends.settings:Counting",
    "trends_report": "keyset.trends.report.report:ReportSettings",
    "coverage": "stages.coverage:CoverageSettings",
    "trends_weekly": "stages.trends.request:WeeklySettings",
    "trends_snapshot": "keyset.trends.snapshot:SnapshotSettings",
}
_SECTIONS_OF_ENTRIES = {
    "distil": "stages.model.distil:DistilSettings",
    "mixtures": "stages.model.mixture:Mixture",
    "train": "stages.model.common:TrainSettings",
    "score_fit": "stages.model.score_fit:FitCurveSettings",
}
_KEYED_SECTIONS = ("ingest", "benchmarks", "methods")
_OWN_BLOCKS = ("keyset", "fast", "setmatch", "jointgl")  # in dvc.yaml


def check() -> None:
    stored = params.load()
    _check_values(stored, "")
    known = {*_SECTIONS, *_SECTIONS_OF_ENTRIES, *_KEYED_SECTIONS, "trends_stages", "train_set_function"}
    for fault, names in (("an unknown", stored.keys() - known), ("no", known - stored.keys())):
        if names:
            raise KeysetError(f"params.yaml has {fault} section: {', '.join(sorted(map(str, names)))}.")
    for name in _KEYED_SECTIONS:
        if not isinstance(stored[name], dict) or not stored[name]:
            raise KeysetError(f"params.yaml, section {name}: give one or more entries, each as NAME: {{SETTINGS}}.")
        for key in stored[name]:
            if not isinstance(key, str) or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", key):
                raise KeysetError(f"params.yaml, {name}.{key}: a name is a letter, then letters, digits, - or _.")
    for name, kind in _SECTIONS.items():
        params.section(name, pkgutil.resolve_name(kind))
    function_settings(stored["train_set_function"])
    for name, kind in _SECTIONS_OF_ENTRIES.items():
        for key, entry in stored[name].items():
            pkgutil.resolve_name(kind).parse(entry, where=f"params.yaml, {name}.{key}")
    for part in (_check_corpora, _check_benchmarks, _check_methods, _check_trends):
        part(stored)


def _check_values(value: Any, key: str) -> None:
    """DVC refuses a date, in words that name no setting. A list of corpora must name ingested ones."""
    if isinstance(value, date):
        raise KeysetError(f'params.yaml, {key}: put the date in quotes, as "{value}".')
    if isinstance(value, list | dict) and key.endswith("corpora"):
        _require(value, params.load()["ingest"], key, "ingest")
    if isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else enumerate(value):
            _check_values(each, f"{key}.{name}".removeprefix("."))


def _require(names: Iterable[Any], known: Iterable[str], key: str, section: str) -> None:
    if missing := sorted(set(map(str, names)) - set(known)):
        raise KeysetError(f"params.yaml, {key}: add {', '.join(missing)} to {section} first.")


def _check_corpora(stored: dict[str, Any]) -> None:
    for corpus, entry in stored["ingest"].items():
        files = CorpusSettings.parse(entry, where=f"params.yaml, ingest.{corpus}").files
        fetched = [name for name in files if not name.startswith(LABELS)]
        _require(fetched, stored["fetch"]["sources"], f"ingest.{corpus}", "fetch.sources")


def _check_benchmarks(stored: dict[str, Any]) -> None:
    unions = params.section("setmatch_unions", UnionSettings)
    for name in stored["benchmarks"]:
        settings = BenchmarkSettings.of(name)
        if settings.corpus:
            _require([settings.corpus], stored["ingest"], f"benchmarks.{name}", "ingest")
        elif settings.table.parent != RAW or settings.table.exists():
            try:
                settings.documents()
            except KeysetError as error:
                message = re.sub(r"--([a-z-]+)", lambda flag: _setting_for(flag[1]), str(error))
                raise KeysetError(f"params.yaml, benchmarks.{name}: {message}") from error
        unions.union_for(name)


def _setting_for(flag: str) -> str:
    """The readers' messages name the command's flags."""
    name = flag.replace("-", "_")
    known = [each for each in (name, f"{name}s") if each in BenchmarkSettings.model_fields]
    return f"the setting {known[0]}" if known else f"--{flag}"


def _check_methods(stored: dict[str, Any]) -> None:
    for method in stored["methods"]:
        method_type(method).settings_type.parse(params.method_settings(method), where=f"params.yaml, methods.{method}")
    extracted = [method for block in stored["extract"].values() for method in block]
    _require(extracted, stored["methods"], "extract", "methods")
    _require(stored["score"]["methods"], [*_OWN_BLOCKS, *extracted], "score", "extract.methods")


def _check_trends(stored: dict[str, Any]) -> None:
    counting = params.section("trends_count", Counting)
    check_methods(counting)
    _require(map(stage_of, counting.methods), stored["trends_stages"], "trends_count.methods", "trends_stages")
    sources = params.section("trends_split", Sources)
    for path in sources.files:
        if path.parts[:3] == ("..",) * 3:
            raise KeysetError(f"params.yaml, trends_split: give {path} as an absolute path.")
        if not path.exists() and not (path.parent == RAW and path.name in stored["fetch"]["sources"]):
            raise KeysetError(f"params.yaml, trends_split: there is no file or folder {path}.")


if __name__ == "__main__":
    run(check)
