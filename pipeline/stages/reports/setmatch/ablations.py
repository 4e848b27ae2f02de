"""Tables 4 and 5, and Figure 5: what each part of the training adds to the working version."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from keyset.render.figures import new_figure
from keyset.render.markdown import document, table
from stages.experiments.files import WORKING
from stages.reports.setmatch import published
from stages.reports.setmatch.results import MISSING, Results, by_draw, headings, joined, lead, scored, spread, triples

FIGURE = "baselines.png"
_TEACHER = f"teacher/{WORKING}"
_LOSSES = {
    "reconstruction": "Reconstruction",
    "no-orthogonal": "Triplet, reconstruction",
    "no-reconstruction": "Triplet, orthogonal",
    WORKING: "All three",
}
_PAIRS = {
    WORKING: "A1, judged by the title",
    "a2-pairs": "A2, judged by the title",
    "a3-pairs": "A3, judged by the title",
    "title-words": "A1, judged by the title with its lone words",
    "teacher-pairs": "A1, judged by the teacher",
    "truncated": "A1, the whole pool against its earlier half",
}


def _variants(results: Results, heading: str, names: Mapping[str, str]) -> str:
    scores = scored(results.agents, names)
    agreement = results.agreement.groupby(["function", "corpus"])[["accuracy", "rho"]].mean().groupby("function").mean()
    rows = []
    for name, own in scores.items():
        accuracy, f1 = published.ABLATIONS.get(name, (None, None))
        rows.append(
            [
                names[name],
                *(f"{value:.2f}" for value in agreement.loc[name]),
                *triples(own),
                spread(by_draw(own)),
                lead(own, scores[WORKING]),
                f"{accuracy:.2f}; {joined(f1)}" if f1 else MISSING,
            ]
        )
    ours = ["Accuracy", "Rho", *headings(scores[WORKING]), "Mean", "Against ours (paired)"]
    return table([heading, *ours, "Published, SemEval2010: accuracy; F1"], rows)


def tables_4_and_5(results: Results) -> str:
    return document(
        "## Tables 4 and 5: losses and training pairs",
        "Accuracy is equation 12's, on pairs of random subsets of one size whose F1 differs, so 0.5 is chance. The "
        "published accuracy is on a whole and a truncated set, so the two cannot be compared. Reconstruction alone "
        "has nothing to teach an auto-encoder that starts as the identity: that row is the untrained function.",
        _variants(results, "Losses", _LOSSES),
        "The last row is nearest to the paper's pairs, whose positive set is the larger.",
        _variants(results, "Pairs", _PAIRS),
    )


def _baseline_runs(results: Results) -> dict[str, str]:
    """The baseline that each run of Figure 5 takes off the reward."""
    runs = results.settings.runs()
    fixed = {name: f"{each.agent['baseline']:g}" for name, each in runs.items() if "baseline" in each.agent}
    return fixed | {WORKING: "teacher"}


def reward_baselines(results: Results) -> str:
    labels = _baseline_runs(results)
    scores = scored(results.agents, labels)
    curves = results.curves[results.curves.epoch == results.curves.groupby("run").epoch.transform("max").to_numpy()]
    last = curves.groupby(["run", "draw"])[["reward", "teacher_reward"]].mean()
    rows = [
        [
            labels[name],
            spread(last.reward[name], ".3f"),
            *triples(own),
            spread(by_draw(own)),
            lead(own, scores[WORKING]),
        ]
        for name, own in scores.items()
    ]
    return document(
        "## Figure 5: the reward's baseline",
        "The paper's text does not give its values. The reward is that of the agent's draws in its last epoch, when "
        f"the teacher's is {last.teacher_reward[WORKING].mean():.3f}.",
        f"![Mean F1 of each seed, by the reward's baseline]({FIGURE})",
        table(["Baseline", "Reward", *headings(scores[WORKING]), "Mean", "Against ours (paired)"], rows),
    )


def figure_5(results: Results) -> Figure:
    labels = _baseline_runs(results)
    scores = scored(results.agents, [*labels, _TEACHER])
    figure = new_figure(6, 3.2)
    axes = figure.subplots()
    for at, name in enumerate(labels):
        seeds = by_draw(scores[name])
        axes.plot([at] * len(seeds), seeds, "o", color="#1f4e79", alpha=0.6, label=None if at else "one seed")
    level = by_draw(scores[_TEACHER]).mean()
    axes.axhline(level, color="black", linestyle="--", linewidth=1, label="the teacher's own ranking")
    axes.set_xticks(range(len(labels)), list(labels.values()))
    axes.set(xlabel="Baseline of the reward", ylabel="Mean F1 (%)", xmargin=0.1)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return figure
