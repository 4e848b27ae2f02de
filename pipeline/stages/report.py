"""Stage: the report on the labelled benchmarks."""

from typing import Any

from keyset.extractors.registry import method_type
from keyset.settings import Settings
from keyset.storage import read_json, write_json, write_text
from stages import params
from stages.reports.benchmarks.comparison import Comparison
from stages.reports.benchmarks.figure import draw_results
from stages.reports.benchmarks.page import details_page, results_page
from stages.run import REPORTS, SCORES, run
from stages.score import ScoreSettings


class ReportSettings(Settings):
    """With `timings`, results.md shows the figure that `make benchmark` draws."""

    timings: bool = False


def _settings(methods: list[str]) -> dict[str, dict[str, Any]]:
    """What each method ran with, defaults included."""
    stored = params.load()
    found = {
        method: method_type(method).settings_type.parse(stored["methods"][method], where=method).model_dump()
        for method in methods
        if method in stored["methods"]
    }
    if "setmatch" in methods:
        found["setmatch"] = {
            "encoder": stored["prune"]["encoder"],
            "set function": stored["train_set_function"].get("kind", "text"),
        }
        if any(stored["setmatch_unions"]["benchmarks"].values()):
            found["setmatch"] |= {name.upper(): own["model"] for name, own in stored["proposers"].items()}
    return found


def report() -> None:
    scores = Comparison.read(params.section("score", ScoreSettings).methods)
    write_json(REPORTS / "metrics.json", scores.metrics())
    means = scores.means()["mean"]
    write_json(REPORTS / "mean-f1.json", [{"method": name, "f1": round(own.mean, 2)} for name, own in means.items()])
    settings = _settings(scores.methods)
    timings = params.section("report", ReportSettings).timings
    write_text(REPORTS / "results.md", results_page(scores, settings, timings=timings))
    write_text(
        REPORTS / "details.md",
        details_page(scores, read_json(SCORES / "data.json"), settings),
    )
    draw_results(scores, REPORTS / "results.png")


if __name__ == "__main__":
    run(report)
