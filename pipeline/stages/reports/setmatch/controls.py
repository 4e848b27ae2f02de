"""The controls that the paper lacks."""

from keyset.render.markdown import document, table
from stages.experiments.files import WORKING
from stages.reports.setmatch.results import (
    DOCUMENT,
    Results,
    by_draw,
    corpora,
    headings,
    interval,
    lead,
    scored,
    spread,
    title,
    triples,
)

_FUNCTIONS = {
    WORKING: "Trained",
    "no-cues": "Trained without the cues",
    "untrained": "Untrained: the pooled cosine",
    "literal": "The literal reading's",
    "teacher": "The sum of the teacher's scores",
}
_SELECTORS = {
    "agent": "The agent",
    "greedy": "Greedy search on the trained function",
    "alone": "The trained function's score of each phrase alone",
    "greedy-untrained": "Greedy search on the untrained function",
    "sum": "A weighted sum",
    "teacher": "The teacher",
    "random": "Chance",
}


def correlations(results: Results) -> str:
    settings, benchmarks = results.params["correlations"], corpora(results.agreement)
    rho = results.agreement.set_index(["function", *DOCUMENT]).rho.astype(float).sort_index()

    def cell(function: str, corpus: str) -> str:
        own = rho.loc[function].loc[[corpus]]
        return f"{interval(own, '.2f')}, n = {own.count()}"

    return document(
        "## Does the set function know a good set?",
        f"Spearman's rho between its score and F1 within a document, over {settings['subsets']} random subsets of "
        f"{settings['size']} from the working pool, averaged over the n documents where it is defined.",
        table(
            ["Set function", *map(title, benchmarks)],
            [[label, *(cell(name, corpus) for corpus in benchmarks)] for name, label in _FUNCTIONS.items()],
        ),
    )


def selectors(results: Results) -> str:
    scores = scored(results.selections, _SELECTORS)
    rows = [
        [
            _SELECTORS[name],
            f"{by_draw(own, 'reward').mean():.3f}",
            *triples(own),
            spread(by_draw(own)),
            lead(own, scores["agent"]),
        ]
        for name, own in scores.items()
    ]
    agent, teacher = scores["agent"], scores["teacher"]
    gains = (
        f"{lead(agent[agent.corpus == name], teacher[teacher.corpus == name])} on {title(name)}"
        for name in corpora(agent)
    )
    return document(
        "## The agent against other ways to pick",
        "Each ranks 15 phrases of the same pool, and the reward is the trained function's score of those 15. Greedy "
        "search adds the phrase that raises the score most. The weighted sum is -ln(the teacher's rank) plus "
        f"{results.params['selectors']['cosine_weight']:g} times the phrase's cosine with the document.",
        table(["Picked by", "Reward", *headings(agent), "Mean", "Against the agent (paired)"], rows),
        f"The agent leads its teacher by {', '.join(gains)}.",
    )
