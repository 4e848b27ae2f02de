"""Tables 4 and 5, and Figure 5: what each part of the training adds."""

from collections.abc import Mapping
from statistics import fmean

import numpy as np
from matplotlib.figure import Figure

from keyset.render.figures import new_figure
from keyset.render.markdown import document, table
from stages.reports.setmatch import published
from stages.reports.setmatch.results import Results, f1_cell, joined, spread, title

FIGURE = "baselines.png"
_LOSSES = {
    "reconstruction": "Reconstruction",
    "no-orthogonal": "Triplet, reconstruction",
    "no-reconstruction": "Triplet, orthogonal",
    "all-losses": "All three",
}
_PAIRS = {"all-losses": "A1", "a2-pairs": "A2", "a3-pairs": "A3"}


def _shares(results: Results, variant: str) -> tuple[float, float]:
    """Equation 12's accuracy, and how often the set function scores the positive set higher."""
    labels = [row for row in results.labels if row["variant"] == variant]
    return fmean(row["true"] == row["predicted"] for row in labels), fmean(row["predicted"] == 1 for row in labels)


def _variants(results: Results, heading: str, names: Mapping[str, str]) -> str:
    benchmark = results.params["accuracy"]["benchmark"]
    rows = []
    for variant, name in names.items():
        accuracy, theirs = published.ABLATIONS[variant]
        ours = f1_cell(results.f1(benchmark, results.seeds(variant, benchmark)))
        rows.append([name, *(f"{share:.2f}" for share in (*_shares(results, variant), accuracy)), ours, joined(theirs)])
    return table([heading, "Accuracy", "Prefers the whole", "Published accuracy", "F1", "Published F1"], rows)


def tables_4_and_5(results: Results) -> str:
    benchmark, labelled = results.params["accuracy"]["benchmark"], results.params["accuracy"]["documents"]
    main = results.params["agents"]["runs"]["setmatch"]["set_function"]
    scored = results.params["prune"]["documents"][benchmark]
    accuracy, prefers = _shares(results, main)
    truly_better = fmean(row["true"] == 1 for row in results.labels if row["variant"] == main)
    return document(
        "## Tables 4 and 5: losses and training pairs",
        f"Each set function is {results.training('all-losses')}. F1 is on {scored} "
        f"{title(benchmark)} documents, with B1 from {results.generator}, and is the same under both protocols. "
        f"The two shares are on {labelled} of them. Accuracy is equation 12's: the set function and F1@M agree on "
        "whether the whole document's candidates or the truncated document's are the better set. "
        '"Prefers the whole" is what the triplet loss teaches.',
        _variants(results, "Losses", _LOSSES),
        _variants(results, "Pattern of the pairs", _PAIRS),
        f"By F1@M, the whole document's A1 candidates are the better set in {truly_better:.0%} of these documents. "
        f"Table 2's set function has an accuracy of {accuracy:.2f}, and prefers the whole in {prefers:.0%}.",
    )


def _baseline_runs(results: Results) -> dict[str, str]:
    """The runs of Figure 5, by the baseline that each takes off the reward."""
    runs = results.params["agents"]["runs"]
    fixed = {f"{each['changes']['baseline']:g}": name for name, each in runs.items() if name.startswith("fixed-")}
    return fixed | {"teacher": "setmatch"}


def _advantage(results: Results, run: str, epoch: int) -> np.ndarray:
    """For each seed, the mean reward of the sampled sets less the teacher's, in one epoch."""
    epochs = [[row for row in curve if row["epoch"] == epoch] for curve in results.curves[run]]
    return np.array([fmean(row["reward"] - row["teacher_reward"] for row in rows) for rows in epochs])


def reward_baselines(results: Results) -> str:
    benchmark, last = results.params["accuracy"]["benchmark"], results.params["agents"]["common"]["epochs"]
    runs = _baseline_runs(results) | {"teacher, with tanh in equation 8 (not in the paper)": "tanh"}
    rows = [
        [
            name,
            f1_cell(results.f1(benchmark, results.seeds(run, benchmark))),
            *(spread(_advantage(results, run, epoch), ".3f") for epoch in (1, last)),
        ]
        for name, run in runs.items()
    ]
    return document(
        "## Figure 5: the reward's baseline",
        f"On the same {title(benchmark)} documents and candidates, with Table 2's set function. The paper's text "
        "does not give its values. The last two columns are the reward of the agent's samples less the teacher's, "
        "in training.",
        f"![F1@15 of each seed, by the reward's baseline]({FIGURE})",
        table(["Baseline", "F1", "First epoch", "Last epoch"], rows),
    )


def figure_5(results: Results) -> Figure:
    benchmark, runs = results.params["accuracy"]["benchmark"], _baseline_runs(results)
    figure = new_figure(6, 3.2)
    axes = figure.subplots()
    for at, run in enumerate(runs.values()):
        seeds = results.f1(benchmark, results.seeds(run, benchmark))[:, -1].mean(axis=1)
        axes.bar(at, seeds.mean(), color="#b8cce4")
        axes.plot([at] * len(seeds), seeds, "o", color="#1f4e79", markersize=4, label=None if at else "one seed")
    for selector, label, style in (("teacher", "the teacher's own set", "--"), ("random", "a random set", ":")):
        level = results.f1(benchmark, results.selected(selector, benchmark))[:, -1].mean()
        axes.axhline(level, color="black", linestyle=style, linewidth=1, label=label)
    axes.set_xticks(range(len(runs)), list(runs))
    axes.set(xlabel="Baseline of the reward", ylabel=f"F1@15 on {title(benchmark)}")
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure
