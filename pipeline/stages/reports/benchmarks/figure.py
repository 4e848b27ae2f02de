"""F1@10 of each method on each benchmark."""

from pathlib import Path

from keyset.extractors.supervised import FITTED, FITTED_NOTE
from keyset.render.figures import new_figure, save
from stages.reports.benchmarks.comparison import Comparison
from stages.reports.setmatch import published

_AT_TEN = 1


def draw_results(scores: Comparison, path: Path) -> None:
    methods = list(scores.means()["mean"].sort_values().index)
    figure = new_figure(1.5 + 3 * len(scores.benchmarks), 1.6 + 0.3 * len(methods))
    panels = figure.subplots(1, len(scores.benchmarks), sharex=True, sharey=True, squeeze=False)[0]
    for axes, benchmark in zip(panels, scores.benchmarks, strict=True):
        intervals = scores.pivot(scores.cells["intervals"]).loc[methods, benchmark].str[_AT_TEN]
        axes.barh(
            [method + (" †" if method in FITTED else "") for method in methods],
            [mean for mean, _, _ in intervals],
            xerr=[[mean - low for mean, low, _ in intervals], [high - mean for mean, _, high in intervals]],
            color=["#1f6fb2" if method in FITTED else "#b8c0c8" for method in methods],
        )
        if row := published.F1["setmatch"].get(benchmark):
            axes.axvline(row[_AT_TEN], color="#c2571a", linestyle="--", label="SetMatch, published")
        axes.set(title=benchmark, xlabel="F1@10 (%), with 95% interval")
    if marked := [axes for axes in panels if axes.get_legend_handles_labels()[0]]:
        marked[-1].legend(loc="lower right", frameon=False, fontsize=8)
    figure.supxlabel(FITTED_NOTE, fontsize=8)
    save(figure, path)
