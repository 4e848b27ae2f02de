"""Each metric over time."""

from datetime import date
from pathlib import Path

from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.ticker import FixedLocator

from keyset.render.figures import new_figure, save
from keyset.trends.report.summary import PAPER_METRICS, TITLES, View
from keyset.trends.settings import CHANCE, REFERENCES
from keyset.trends.weeks import WEEK

_FEW_WEEKS = 6


def plot_over_time(view: View, colours: dict[str, str], title: str, path: Path, held_out: date | None) -> None:
    """A week that was not scored breaks the lines."""
    scored = [record.week.start for record in view.records]
    weeks = sorted({*scored, *(week + WEEK for week in scored[:-1])})
    figure = new_figure(11, 8)
    figure.suptitle(title)
    for axes, metric in zip(figure.subplots(3, 2, sharex=True).flat, PAPER_METRICS, strict=True):
        values = view.by_week(metric).reindex(weeks)
        for at, method in enumerate(view.methods):
            axes.plot(
                date2num(weeks),
                values[method],
                label=method,
                color=colours.get(method, "0.6" if method == CHANCE else "0.2"),
                linestyle=":" if method in REFERENCES else "-",
                linewidth=2 if at == 0 else 0.9,
                zorder=3 if at == 0 else 2,
                marker=".",
                markersize=3 if len(scored) > _FEW_WEEKS else 9,
            )
        if held_out:
            axes.axvline(date2num(held_out) - 3.5, color="0.5", linewidth=0.8)
        axes.set_title(TITLES[metric], loc="left", fontsize=10)
        if len(scored) <= _FEW_WEEKS:
            axes.xaxis.set_major_locator(FixedLocator(date2num(scored)))
            axes.set_xticklabels(map(str, scored), fontsize=8)
            axes.set_xlim(date2num(scored[0]) - 3, date2num(scored[-1]) + 3)
        else:
            axes.xaxis.set_major_locator(locator := AutoDateLocator())
            axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=7, frameon=False)
    save(figure, path)
