"""The report of `keyset benchmark`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, Self

from keyset.bulk.timing import Timing
from keyset.extractors.supervised import FITTED, FITTED_NOTE, label
from keyset.render import markdown

_PEERS = ("keybert", "yake")


@dataclass(frozen=True)
class Measured:
    """`rates` has each run's documents a second. `f1` is the mean of F1@5, 10 and 15, or None without gold."""

    method: str
    rates: Sequence[float]
    peak_bytes: int
    cores_used: float
    f1: float | None
    settings: Mapping[str, Any]

    @classmethod
    def of(cls, method: str, runs: Sequence[Timing], f1: float | None) -> Self:
        return cls(
            method,
            [len(run.phrases) / run.seconds for run in runs],
            max(run.peak_bytes for run in runs),
            median(run.cpu_seconds / run.seconds for run in runs),
            f1,
            runs[0].settings,
        )

    @property
    def rate(self) -> float:
        return median(self.rates)


def speed_table(rows: Sequence[Measured]) -> str:
    peers = [row for row in rows if row.method in _PEERS] or rows[-1:]
    return markdown.table(
        ["Method", "Documents/s", "Peak MB", "Mean F1", *(f"Times `{peer.method}`" for peer in peers), "Cores used"],
        (
            [
                label(row.method),
                f"{row.rate:,.2f}"
                + (f" ({min(row.rates):,.2f} to {max(row.rates):,.2f})" if len(row.rates) > 1 else ""),
                f"{row.peak_bytes / 1e6:,.0f}",
                "" if row.f1 is None else f"{row.f1:.1f}",
                *(f"{row.rate / peer.rate:,.2f}" for peer in peers),
                f"{row.cores_used:.1f}",
            ]
            for row in rows
        ),
    )


def settings_list(rows: Sequence[Measured]) -> str:
    return "\n".join(
        f"- `{row.method}`: " + markdown.escape(", ".join(f"{key} {row.settings[key]}" for key in shown))
        for row in rows
        if (shown := [key for key in ("model", "backend", "max_words") if row.settings.get(key)])
    )


def speed_report(results: Mapping[str, Sequence[Measured]], machine: str, figure: str | None) -> str:
    methods = next(iter(results.values()))
    return markdown.document(
        "# Speed and quality",
        f"{markdown.escape(machine)}. Each run has a new process, loads its model before the clock starts, and gets "
        "all documents in one call. Speed is the median of the runs, and cores used is processor time over wall time. "
        "Mean F1 is over the cutoffs 5, 10 and 15, under the headline protocol, on these documents.",
        *(block for title, rows in results.items() for block in (f"## {markdown.escape(title)}", speed_table(rows))),
        FITTED_NOTE if any(row.method in FITTED for row in methods) else "",
        settings_list(methods),
        f"![Quality against speed]({figure})" if figure else "",
    )
