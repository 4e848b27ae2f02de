"""The two pages: results.md and details.md."""

from typing import Any

from keyset.extractors.supervised import FITTED_NOTE
from keyset.render import markdown
from stages.reports.benchmarks import parts, results
from stages.reports.benchmarks.comparison import Comparison
from stages.reports.setmatch.summary import against_jointgl

_TRIPLES = "Cells are F1@5 / F1@10 / F1@15 in percent. Brackets hold 95% bootstrap intervals over documents."
_TIMINGS = (
    "[![Mean F1 against documents a second](speed/methods.png)](speed/methods.md)\n\n"
    "`make benchmark` draws that figure, and `dvc repro` does not. [Its page](speed/methods.md) gives the timings."
)
_ALWAYS_DEFAULT = ("weights", "tagger", "spacy_model", "names", "name_bonus")


def _settings_table(settings: dict[str, dict[str, Any]]) -> str:
    def listed(own: dict[str, Any]) -> str:
        return markdown.escape(
            ", ".join(
                f"{key} {value}" for key, value in own.items() if key not in _ALWAYS_DEFAULT and value is not None
            )
        )

    return markdown.table(
        ["Method", "Model and settings"], ([f"`{name}`", listed(own)] for name, own in settings.items())
    )


def results_page(scores: Comparison, settings: dict[str, dict[str, Any]], *, timings: bool) -> str:
    return markdown.document(
        "# Results on the labelled benchmarks",
        f"Test splits, under the headline protocol. {_TRIPLES} Published rows are from Table 2 of Song et al. (2023), "
        "and some of them count a repeated phrase as another hit. See the details page.",
        results.headline_table(scores),
        FITTED_NOTE,
        results.against_the_paper(scores),
        against_jointgl(scores),
        "![F1 of each method on each benchmark](results.png)",
        _TIMINGS if timings else "",
        _settings_table(settings),
        "[Details](details.md): the data, intervals, other protocols, recall and diversity. "
        "[The span model](model.md): what each part and corpus adds, other languages, and fitting.",
    )


def details_page(
    scores: Comparison,
    data: dict[str, Any],
    settings: dict[str, dict[str, Any]],
) -> str:
    proposers = settings["setmatch"] if "B1" in settings.get("setmatch", {}) else None
    return markdown.document(
        "# Details of the benchmark results",
        f"{_TRIPLES} [The results page](results.md) names each method's model. {FITTED_NOTE}"
        + (
            f" In every table, B1 and `setmatch`'s generated candidates come from {proposers['B1']}."
            if proposers
            else ""
        ),
        "## The data",
        "Words and gold phrases are means for a document. A gold phrase that repeats a stem counts once.",
        parts.statistics_table(data["statistics"]),
        "SemEval2010's test gold was stemmed part by part at hyphens, so some of it can never be matched. "
        "It is left so, for comparison with published figures."
        if "semeval2010" in data["statistics"]
        else "",
        *(block for name in scores.benchmarks for block in (f"## {name}", results.interval_table(scores, name))),
        "## Present gold alone",
        "Gold that does not occur in the text is left out, and so is a document that then has none.",
        results.protocol_table(scores, "present"),
        "## The `repeats` protocol",
        "A repeated stem counts as another hit, as in JointGL's evaluator. Our methods return each stem once, "
        "so they gain nothing here. The published JointGL row did, and the report of the SetMatch experiments "
        "scores our JointGL with its repeats.",
        results.protocol_table(scores, "repeats"),
        "## The `micro` protocol",
        "Hits are summed over all documents first. KeyGames' authors score in this way.",
        results.protocol_table(scores, "micro"),
        "## Candidate recall",
        "Cells are R@50 / R@M (mean number of candidates). R@50 takes a strategy's own order, not a ranking."
        + (f" B1 is {proposers['B1']}, and B2 is KeyBERT with {proposers['B2']}." if proposers else ""),
        parts.recall_table(data["recall"], list(data["statistics"])),
        "## Diversity",
        "Cells are Duplicate% / EditDist over the top 15. Lower is better for both.",
        results.diversity_table(scores, data["statistics"]),
    )
