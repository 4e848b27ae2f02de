"""Stage: the report of the experiments."""

import json

import pandas as pd

from keyset.tables import read_candidates, read_predictions
from stages import params
from stages.experiments.files import AGREEMENT, RANKINGS, RESULTS
from stages.experiments.runs import AgentsSettings
from stages.experiments.samples import MAIN_PIPELINE, sample
from stages.reports.setmatch.page import write_report
from stages.reports.setmatch.results import AUTHORS, Results
from stages.run import RAW, REPORTS, candidates_path, predictions_path, run
from stages.setmatch.files import curve_path

_COLUMNS = ["run", "corpus", "id", "phrases"]


def _baselines(settings: dict[str, dict]) -> pd.DataFrame:
    rows = [
        (name, corpus, id_, [each.text for each in found])
        for name, baseline in settings.items()
        for corpus in baseline["documents"]
        for id_, found in read_predictions(predictions_path(name, corpus)).items()
    ]
    documents, rankings = (
        (MAIN_PIPELINE / RAW / f"jointgl-inspec-{name}").read_text(encoding="utf-8").splitlines()
        for name in ("test.jsonl", "predictions.txt")
    )
    rows += [
        (AUTHORS, "inspec", json.loads(document)["document_id"], ranking.split("; "))
        for document, ranking in zip(documents, rankings, strict=True)
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).assign(draw=0)


def _candidates(strategies: list[str]) -> pd.DataFrame:
    rows = [
        (strategy, corpus, id_, [each.text for each in found])
        for strategy in strategies
        for corpus, sets in read_candidates(candidates_path(strategy)).items()
        for id_, found in sets.items()
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)


def _with_gold(frame: pd.DataFrame, split: str = "test") -> pd.DataFrame:
    golds = [(corpus, each.id, each.gold) for corpus in frame.corpus.unique() for each in sample(corpus, split=split)]
    return frame.merge(pd.DataFrame(golds, columns=["corpus", "id", "gold"]), validate="many_to_one")


def _rankings(name: str) -> pd.DataFrame:
    return pd.DataFrame(RANKINGS.read(RESULTS / f"{name}.parquet"))


def report() -> None:
    stored, agents = params.load(), params.section("agents", AgentsSettings)
    curves = [
        pd.read_csv(curve_path(f"agents/{name}-{seed}")).assign(run=name, draw=seed)
        for name in agents.runs()
        for seed in agents.seeds
    ]
    results = Results(
        params=stored,
        settings=agents,
        agents=_with_gold(_rankings("agents-test")),
        development=_with_gold(_rankings("agents-dev"), "dev"),
        selections=_with_gold(_rankings("selections")),
        baselines=_with_gold(_baselines(stored["baselines"])),
        candidates=_with_gold(_candidates(stored["strategies"]["names"])),
        agreement=pd.DataFrame(AGREEMENT.read(RESULTS / "agreement.parquet")),
        curves=pd.concat(curves),
    )
    write_report(results, MAIN_PIPELINE / REPORTS / "experiments")


if __name__ == "__main__":
    run(report)
