"""From the literal reading to the working version, and the choice of candidates."""

from keyset.render.markdown import document, table
from stages.experiments.files import WORKING
from stages.reports.setmatch.results import Results, by_draw, headings, lead, scored, spread, triples


def walk(results: Results) -> str:
    steps, runs = results.settings.steps(), results.settings.runs()
    teachers = {name: f"teacher/{runs[name].pools}" for name in steps}
    scores = scored(results.agents, [*steps, *teachers.values()])
    rows, before = [], scores[next(iter(steps))]
    for number, (name, change) in enumerate(steps.items(), start=1):
        own, teacher = scores[name], spread(by_draw(scores[teachers[name]]))
        rows.append([number, change, *triples(own), spread(by_draw(own)), lead(own, before), teacher])
        before = own
    literal = results.params["literal_function"]
    return document(
        "## From the literal reading to the working version",
        "Each row keeps the changes above it. The first is `profiles/literal.yaml`, whose set function is trained for "
        f"{literal['epochs']} epoch on {literal['documents']} texts, and the last is the shipped `setmatch`. "
        "The teacher is JointGL's order of that row's pool.",
        table(["", "Change", *headings(before), "Mean", "Gain (paired)", "Teacher's mean"], rows),
    )


def strategy_choice(results: Results) -> str:
    names = list(results.params["pools"]["dev"])
    scores = scored(results.development, [*names, *(f"teacher/{name}" for name in names)])
    chosen = scores[results.params["pools"]["test"][WORKING]["strategy"]]
    rows = [
        [
            f"`{name}`",
            *triples(scores[name]),
            spread(by_draw(scores[name])),
            lead(scores[name], chosen),
            spread(by_draw(scores[f"teacher/{name}"])),
        ]
        for name in names
    ]
    return document(
        "## The candidate strategy, on development splits",
        "The working agent, given each strategy's pools. KPCrowd's keyphrases are model-labelled.",
        table(["Strategy", *headings(chosen), "Mean", "Against ours (paired)", "Teacher's mean"], rows),
    )
