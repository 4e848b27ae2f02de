"""The table and the figure of `keyset benchmark`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from keyset.extractors.supervised import FITTED, FITTED_NOTE, label
from keyset.render import markdown

_PEERS = ("keybert", "yake")


@dataclass(frozen=True)
class Measured:
    """`rates` has each run's documents a second. `f1` is the mean of F1@5, 10 and 15, or None without gold."""

    method: str
    rates: Sequence[float]
    peak_bytes: int
    f1: float | None
    settings: Mapping[str, Any]

    @property
    def rate(self) -> float:
        return median(self.rates)


def _table(rows: Sequence[Measured]) -> str:
    peers = [row for row in rows if row.method in _PEERS] or rows[-1:]
    return markdown.table(
        ["Method", "Documents/s", "Peak MB", "Mean F1", *(f"Times `{peer.method}`" for peer in peers)],
        (
            [
                label(row.method),
                f"{row.rate:,.2f}"
                + (f" ({min(row.rates):,.2f} to {max(row.rates):,.2f})" if len(row.rates) > 1 else ""),
                f"{row.peak_bytes / 1e6:,.0f}",
                "" if row.f1 is None else f"{row.f1:.1f}",
                *(f"{row.rate / peer.rate:,.2f}" for peer in peers),
            ]
            for row in rows
        ),
    )


def speed_report(results: Mapping[str, Sequence[Measured]], machine: str, figure: str | None) -> str:
    methods = next(iter(results.values()))
    settings = [
        f"- `{row.method}`: " + markdown.escape(", ".join(f"{key} {row.settings[key]}" for key in shown))
        for row in methods
        if (shown := [key for key in ("model", "max_words") if row.settings.get(key)])
    ]
    return markdown.document(
        "# Speed and quality",
        f"{markdown.escape(machine)}. Each run has a new process, loads its model before the clock starts, and gets "
        "all documents in one call. Speed is the median of the runs. "
        "Mean F1 is over the cutoffs 5, 10 and 15, under the headline protocol, on these documents.",
        *(block for title, rows in results.items() for block in (f"## {markdown.escape(title)}", _table(rows))),
        FITTED_NOTE if any(row.method in FITTED for row in methods) else "",
        "\n".join(settings),
        f"![Quality against speed]({figure})" if figure else "",
    )


def draw_speed(results: Mapping[str, Sequence[Measured]], path: Path) -> None:
    """Every row must have an F1."""
    from keyset.render.figures import new_figure, save

    figure = new_figure(5 * len(results), 3.8)
    for axes, (title, rows) in zip(figure.subplots(1, len(results), squeeze=False)[0], results.items(), strict=True):
        for row in rows:
            fitted = row.method in FITTED
            axes.scatter(row.rate, row.f1, color="#1f6fb2" if fitted else "#7d8790")
            name = row.method + (" †" if fitted else "")
            axes.annotate(name, (row.rate, row.f1), xytext=(0, 6), textcoords="offset points", ha="center")
        axes.set(xscale="log", xlabel="Documents a second", ylabel="Mean F1 (%)")
        axes.set_title(title, parse_math=False)
        axes.margins(0.15)
    figure.supxlabel(FITTED_NOTE, fontsize=8)
    save(figure, path)
