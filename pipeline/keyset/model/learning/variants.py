"""Choose what to ship on development labels, and keep the alternatives for the report."""

import numpy as np

from keyset.model.learning.fit import Corpora, fit_scalars
from keyset.model.learning.labelled import mean_f1
from keyset.model.learning.policy import train_policy
from keyset.model.v1.set_function import SHORTLIST, Scalars, SetValue, over


def _functions(corpora: Corpora, scalars: Scalars) -> list[SetValue]:
    functions = []
    for document in (each for corpus in corpora for each in corpus):
        if document.pool is not None:
            worth = document.terms @ scalars.point_weights()
            functions.append(over(document.pool, np.argsort(-worth, kind="stable")[:SHORTLIST], worth, scalars))
    return functions


def _earned(corpora: Corpora, options: list[Scalars], least_gain: float) -> Scalars:
    """The first option is the simplest. Another must beat it by `least_gain` points of F1."""
    scores = [mean_f1(corpora, scalars) for scalars in options]
    return options[int(np.argmax(scores))] if max(scores) > scores[0] + least_gain else options[0]


def choose_model(corpora: Corpora, least_gain: float) -> dict[str, Scalars]:
    plain, learned = fit_scalars(corpora, {"network"}), fit_scalars(corpora)
    return {"shipped": _earned(corpora, [plain, learned], least_gain), "network": learned, "no network": plain}


def choose_model_and_search(corpora: Corpora, least_gain: float, seed: int) -> dict[str, Scalars]:
    """Every variant by name. Those that lack a term are fitted again without it."""
    models = choose_model(corpora, least_gain)
    model = models["shipped"]
    searches = {
        "greedy": model,
        "beam": model.model_copy(update={"search": "beam"}),
        "agent": model.model_copy(update={"search": "agent", "agent": train_policy(_functions(corpora, model), seed)}),
    }
    absent = set() if "network" in model.point else {"network"}
    lacking = {
        "no relevance": {"relevance", "coverage"},
        "no coverage": {"coverage"},
        "point-wise": {"redundancy", "coverage"},
        "prior alone": {"network", "relevance", "redundancy", "coverage"},
    }
    return (
        models
        | searches
        | {name: fit_scalars(corpora, terms | absent) for name, terms in lacking.items()}
        | {"shipped": _earned(corpora, list(searches.values()), least_gain)}
    )
