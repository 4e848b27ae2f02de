"""The scores of `keyset evaluate`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from keyset.render import markdown
from keyset.scoring.diversity import diversity
from keyset.scoring.f1 import CUTOFFS, Phrases, distinct_stems, document_f1, score
from keyset.scoring.intervals import bootstrap
from keyset.text.languages import ENGLISH, SERVED, scoring_stems

Scores = dict[str, float]


def labelled_scores(predictions: Phrases, golds: Phrases, languages: Sequence[str]) -> Scores:
    """The benchmarks' measures, with the 95% interval of each F1 as `f1@k_low` and `f1@k_high`."""
    stems = [
        distinct_stems(phrases, partial(scoring_stems, code=code))
        for phrases, code in zip(predictions, languages, strict=True)
    ]
    scores = score(stems, golds, stem=str) | diversity(stems)
    for k in CUTOFFS:
        _, scores[f"f1@{k}_low"], scores[f"f1@{k}_high"] = bootstrap(document_f1(stems, golds, k, stem=str))
    return scores


def scores_report(by_method: Mapping[str, Scores], languages: Sequence[str], fitted: Sequence[str]) -> str:
    """Markdown that also reads well in a terminal. `fitted` names the methods whose weights saw labels."""
    documents, matching = len(languages), "Porter stem"
    if others := Counter(code for code in languages if code in SERVED and code != ENGLISH):
        counts = ", ".join(f"{code}: {count:,}" for code, count in others.most_common())
        matching = f"Snowball stem in the documents that are not English ({counts}), and by Porter stem in any others"

    def row(name: str, scores: Scores, k: int) -> list[str]:
        interval = f"{scores[f'f1@{k}_low']:.1f} to {scores[f'f1@{k}_high']:.1f}"
        return [name, str(k), *(f"{scores[f'{measure}@{k}']:.1f}" for measure in ("p", "r", "f1")), interval]

    named = [(markdown.escape(name), scores) for name, scores in by_method.items()]
    return markdown.document(
        f"Means over {documents:,} document{'s' * (documents != 1)}, in percent. Phrases match by {matching}.",
        _aligned(
            ["Method", "k", "P@k", "R@k", "F1@k", "95% interval of F1"],
            [row(name, scores, k) for k in CUTOFFS for name, scores in named],
        ),
        "Repetition among the first 15 phrases. Lower is better.",
        _aligned(
            ["Method", "Duplicate%", "EditDist"],
            [[name, f"{scores['duplicate@15']:.1f}", f"{scores['editdist@15']:.1f}"] for name, scores in named],
        ),
        f"Supervised: {' and '.join(fitted)}. Documents that the weights were fitted to would score too high."
        if fitted
        else "",
    )


def _aligned(header: list[str], rows: list[list[str]]) -> str:
    first, *widths = (max(3, *map(len, column)) for column in zip(header, *rows, strict=True))
    rule = ["-" * first, *("-" * (width - 1) + ":" for width in widths)]
    lines = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in (header, rule, *rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
