"""Figures that come out byte for byte the same on every run."""

from pathlib import Path

from matplotlib.figure import Figure

from keyset.storage import atomic


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), dpi=110, layout="constrained")


def save(figure: Figure, path: Path) -> None:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    with atomic(path) as scratch:
        figure.savefig(scratch, format="png", metadata={"Software": None})
