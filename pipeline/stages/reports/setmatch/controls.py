"""The controls that the paper lacks."""

from statistics import fmean

from keyset.render.markdown import document, table, with_interval
from keyset.scoring.intervals import bootstrap
from stages.reports.setmatch.results import MISSING, Results, f1_cell, title

_MEASURES = {
    "trained": "The trained set function, with F1",
    "untrained": "The untrained set function, with F1",
    "pointwise": "The sum of JointGL's scores, with F1",
    "size": "The trained set function, with a subset's size",
}
_SELECTORS = {"agent": "The agent", "teacher": "Its teacher", "random": "At random", "greedy": "Greedy search"}


def correlations(results: Results) -> str:
    benchmarks, settings = list(results.params["prune"]["documents"]), results.params["correlations"]

    def cell(measure: str, among: list[str]) -> str:
        rows = [row for row in results.correlations if row["measure"] == measure and row["benchmark"] in among]
        found = [row["rho"] for row in rows if row["rho"] is not None]
        return f"{with_interval(bootstrap(found), '.2f')}, n = {len(found)}" if found else MISSING

    groups = [*([each] for each in benchmarks), benchmarks]
    return document(
        "## Control: does the set function know a good set?",
        f"Spearman's rho within a document, over {settings['subsets']} random subsets of {settings['size']} from its "
        "pool, averaged over the n documents where it is defined. The last row instead uses one subset of each size: "
        f"5, 10 and so on. The set function is {results.training(settings['set_function'])}. "
        f"B1 is {results.generator}.",
        table(
            ["Correlation of", *map(title, benchmarks), "All"],
            [[name, *(cell(measure, group) for group in groups)] for measure, name in _MEASURES.items()],
        ),
    )


def _selector_rows(results: Results, benchmark: str, selectors: list[str]) -> list[list[object]]:
    """On the documents that the last selector covers."""
    ids = list(results.selected(selectors[-1], benchmark)[0])
    chance = results.f1(benchmark, results.selected("random", benchmark), ids)[:, -1].mean(axis=0)
    rows: list[list[object]] = []
    for selector in selectors:
        f1 = results.f1(benchmark, results.selected(selector, benchmark), ids)
        lead = MISSING if selector == "random" else with_interval(bootstrap(f1[:, -1].mean(axis=0) - chance), "+.1f")
        picks = [row for row in results.selections if (row["selector"], row["benchmark"]) == (selector, benchmark)]
        reward = fmean(row["reward"] for row in picks if row["id"] in ids)
        rows.append([title(benchmark), len(ids), _SELECTORS[selector], f"{reward:.3f}", f1_cell(f1), lead])
    return rows


def selectors(results: Results) -> str:
    header = ["Benchmark", "Documents", "Picked by", "Reward", "F1", "Lead over chance, F1@15"]

    def compared(names: list[str]) -> str:
        benchmarks = [each for each in results.params["prune"]["documents"] if results.selected(names[-1], each)]
        return table(header, [row for each in benchmarks for row in _selector_rows(results, each, names)])

    return document(
        "## Control: the agent against other ways to pick",
        f"Each picks {results.params['agents']['common']['subset']} phrases from the same pool of "
        f"{results.params['prune']['keep']}. The reward is Table 2's set function, B1 is {results.generator}, "
        f"and F1 is the same under both protocols. Chance is {results.params['selectors']['random_draws']} draws.",
        compared(["agent", "teacher", "random"]),
        "Greedy search adds the phrase that raises the reward most. It is slow, so its sample is smaller.",
        compared(list(_SELECTORS)),
    )
