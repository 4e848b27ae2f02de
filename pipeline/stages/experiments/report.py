"""Stage: the report of the experiments."""

import csv
from pathlib import Path

from keyset.tables import read_candidates, read_predictions
from stages import params
from stages.experiments.accuracy import LABELS, LABELS_PATH
from stages.experiments.agents import agent_predictions_path
from stages.experiments.correlations import CORRELATIONS, CORRELATIONS_PATH
from stages.experiments.samples import MAIN_PIPELINE, sample
from stages.experiments.selection import SELECTIONS, SELECTIONS_PATH
from stages.reports.setmatch.page import write_report
from stages.reports.setmatch.results import Results
from stages.run import REPORTS, candidates_path, predictions_path, run
from stages.setmatch.files import curve_path


def _phrases(path: Path) -> dict[str, list[str]]:
    return {document_id: [each.text for each in found] for document_id, found in read_predictions(path).items()}


def _candidates(strategy: str) -> dict[str, dict[str, list[str]]]:
    return {
        benchmark: {document_id: [each.text for each in found] for document_id, found in sets.items()}
        for benchmark, sets in read_candidates(candidates_path(strategy)).items()
    }


def _curve(name: str) -> list[dict[str, float]]:
    rows = csv.DictReader(curve_path(name).read_text(encoding="utf-8").splitlines())
    return [{column: float(value) for column, value in row.items()} for row in rows]


def report() -> None:
    settings = params.load()
    benchmarks, runs, seeds = settings["prune"]["documents"], settings["agents"]["runs"], settings["agents"]["seeds"]
    results = Results(
        params=settings,
        gold={benchmark: {each.id: each.gold for each in sample(benchmark)} for benchmark in benchmarks},
        baselines={
            name: {benchmark: _phrases(predictions_path(name, benchmark)) for benchmark in baseline["documents"]}
            for name, baseline in settings["baselines"].items()
        },
        candidates={strategy: _candidates(strategy) for strategy in settings["strategies"]["names"]},
        agents={
            name: [{each: _phrases(agent_predictions_path(name, seed, each)) for each in benchmarks} for seed in seeds]
            for name in runs
        },
        curves={name: [_curve(f"agents/{name}-{seed}") for seed in seeds] for name in runs},
        labels=LABELS.read(LABELS_PATH),
        correlations=CORRELATIONS.read(CORRELATIONS_PATH),
        selections=SELECTIONS.read(SELECTIONS_PATH),
    )
    write_report(results, MAIN_PIPELINE / REPORTS / "experiments")


if __name__ == "__main__":
    run(report)
