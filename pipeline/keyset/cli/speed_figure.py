"""The figure of F1 against documents a second."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Annotation
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter
from matplotlib.transforms import Bbox

from keyset.cli.speed_report import Measured
from keyset.extractors.supervised import FITTED, FITTED_NOTE
from keyset.render.figures import new_figure, save

_BLUE, _GREY, _INK = "#1f6fb2", "#7d8790", "#30363c"
_DOT_RADIUS = 4.5  # points
_GAPS = (8, 20, 32)  # points from a dot to its label
_SIDES = ((0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_NOTE_CHARACTERS_AN_INCH = 16


def draw_speed(results: Mapping[str, Sequence[Measured]], path: Path) -> None:
    """A panel for each title. Every row must have an F1."""
    width = 3 + 4.5 * len(results)
    figure = new_figure(width, 4.6)
    panels = figure.subplots(1, len(results), squeeze=False)[0]
    labels = [_draw_panel(axes, title, rows) for axes, (title, rows) in zip(panels, results.items(), strict=True)]
    if any(row.method in FITTED for rows in results.values() for row in rows):
        figure.supxlabel(textwrap.fill(FITTED_NOTE, int(_NOTE_CHARACTERS_AN_INCH * width)), fontsize=8, color=_INK)
    figure.draw_without_rendering()  # fixes the layout, so that labels can be measured
    for axes, own in zip(panels, labels, strict=True):
        _separate(axes, own)
    save(figure, path)


def _draw_panel(axes: Axes, title: str, rows: Sequence[Measured]) -> list[Annotation]:
    labels = []
    for row in rows:
        assert row.f1 is not None
        point = (row.rate, row.f1)
        fitted = row.method in FITTED
        style: dict[str, Any] = {"color": _BLUE, "weight": "bold"} if fitted else {"color": _INK}
        axes.scatter(*point, s=(2 * _DOT_RADIUS) ** 2, color=_BLUE if fitted else _GREY, edgecolor="white", zorder=3)
        name = row.method + (" †" if fitted else "")
        labels.append(axes.annotate(name, point, (0, 0), textcoords="offset points", in_layout=False, **style))
    axes.set(xscale="log", xlabel="Documents a second (log scale)", ylabel="Mean F1 (%)")
    axes.set_title(title, loc="left", parse_math=False)
    axes.margins(0.15)
    axes.set_ylim(bottom=0)
    axes.xaxis.set(
        major_locator=LogLocator(subs=(1, 2, 5), numticks=12),
        major_formatter=StrMethodFormatter("{x:,g}"),
        minor_formatter=NullFormatter(),
    )
    axes.grid(color="#e9ecef")
    return labels


def _separate(axes: Axes, labels: Sequence[Annotation]) -> None:
    """Give each label the nearest place beside its dot that covers no dot and no earlier label."""
    pixels_a_point = axes.figure.dpi / 72
    dots = axes.transData.transform([label.xy for label in labels])
    taken = [Bbox([dot, dot]).padded(_DOT_RADIUS * pixels_a_point) for dot in dots]
    for label in labels:
        for gap, (across, up) in product(_GAPS, _SIDES):
            label.set(
                position=(gap * across, gap * up),
                horizontalalignment=("right", "center", "left")[across + 1],
                verticalalignment=("top", "center", "bottom")[up + 1],
            )
            box = label.get_window_extent().padded(2 * pixels_a_point)
            if not box.count_overlaps(taken) and axes.bbox.x0 <= box.x0 and box.x1 <= axes.bbox.x1:
                break
        taken.append(box)
