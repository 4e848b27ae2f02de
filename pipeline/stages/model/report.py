"""Stage: the report on the span model, from the development splits."""

from typing import Any

import pandas as pd

from keyset.render import markdown
from keyset.scoring.f1 import CUTOFFS
from keyset.storage import read_json, write_json, write_text
from stages import params
from stages.run import LABELS, REPORTS, SCORES, run

_ENGLISH_MODELS = ("keyset", "fast")
_SET_TERMS = ("shared", "similar", "nests_from")


def _stored(name: str) -> Any:
    path = SCORES / f"model/{name}.json"
    return read_json(path) if path.exists() else None


def _title(corpus: str) -> str:
    """Marked if its labels are ours."""
    return corpus + (" ‡" if any(name.startswith(LABELS) for name in params.load()["ingest"][corpus]["files"]) else "")


def _triple(values: Any) -> str:
    return " / ".join(f"{value:.1f}" for value in values)


def _at_cutoffs(scores: dict[str, Any]) -> dict[str, list[float]]:
    return {corpus: [by_size[k - 1] for k in CUTOFFS] for corpus, by_size in scores["by_size"].items()}


def _table(heading: str, rows: dict[str, dict[str, list[float]]]) -> str:
    corpora = list(next(iter(rows.values())))
    return markdown.table(
        [heading, *map(_title, corpora)],
        ([name, *(_triple(own.get(corpus, ())) for corpus in corpora)] for name, own in rows.items()),
    )


def _development(models: dict[str, Any]) -> list[str]:
    sizes = ", ".join(f"{corpus} {count}" for corpus, count in models["fast"]["documents"].items())
    at_ten = pd.DataFrame({name: _at_cutoffs(own) for name, own in models.items()}).map(lambda cells: cells[1])
    ours = at_ten.loc[[corpus for corpus in at_ten.index if _title(corpus) != corpus]]
    means = " and ".join(f"{value:.1f} for `{name}`" for name, value in ours.mean().items())
    return [
        "## English",
        _table("Method", {f"`{name}`": _at_cutoffs(own) for name, own in models.items()}),
        f"Documents: {sizes}." + (f" Over the model-labelled splits, mean F1@10 is {means}." if len(ours) else ""),
    ]


def _parts(models: dict[str, Any]) -> list[str]:
    means = pd.Series({name: own["mean"] for name, own in models.items()})
    changes = pd.DataFrame({name: own["variants"] for name, own in models.items()}) - means
    chosen = "; ".join(
        f"`{name}` " + ", ".join(f"{term} {own['terms'][term]:g}" for term in _SET_TERMS)
        for name, own in models.items()
    )
    return [
        "## What each part adds",
        "Mean F1 over the three cutoffs and the splits above, and its change when a part is taken out at inference. "
        f"The encoder's part is the gap between the two columns. The set terms chosen are: {chosen}.",
        markdown.table(
            ["Variant", *(f"`{name}`" for name in models)],
            [
                ["As shipped", *(f"{value:.2f}" for value in means)],
                *([f"With {name}", *(f"{value:+.2f}" for value in row)] for name, row in changes.iterrows()),
            ],
        ),
    ]


def _sources(ablation: dict[str, Any] | None) -> list[str]:
    if not ablation:
        return []
    scores = pd.DataFrame(ablation).map(lambda cells: sum(cells) / len(cells)).T
    scores["Mean"] = scores.mean(axis=1)
    changes = scores.iloc[1:] - scores.iloc[0]
    return [
        "## What each source adds",
        f"`fast`'s network, trained again for only {params.load()['ablation']['epochs']} epochs with one seed, so a "
        "change of a few tenths in the mean, or a point in one split, can be noise. Cells are the mean of F1@5, 10 and "
        "15, and then its change. `sentences` are the model-written ones with their noun phrases marked.",
        markdown.table(
            ["Trained on", *map(_title, scores.columns[:-1]), "Mean"],
            [
                [scores.index[0], *(f"{value:.1f}" for value in scores.iloc[0])],
                *([name, *(f"{value:+.1f}" for value in row)] for name, row in changes.iterrows()),
            ],
        ),
    ]


def _sizes(models: dict[str, Any]) -> list[str]:
    rows = []
    for name, own in models.items():
        fixed, automatic = pd.DataFrame(own["by_size"]).mean(axis=1), pd.Series(own["automatic"]).mean()
        cells = [fixed.idxmax() + 1, f"{fixed.max():.1f}", f"{automatic:.1f}", f"{automatic - fixed.max():+.1f}"]
        rows.append([f"`{name}`", *cells])
    return [
        '## `top="auto"`',
        "F1 of the whole set, with each split counting equally. The fixed size and the scalars of `auto` were both "
        "chosen on these splits.",
        markdown.table(["Model", "Best fixed size", "Its F1", "F1 of `auto`", "Gain"], rows),
    ]


def _languages(multilingual: dict[str, Any] | None) -> list[str]:
    if not multilingual:
        return []
    settings = params.load()
    rows = {"`keyset` and `fast`": _at_cutoffs(multilingual)}
    for method in settings["score_languages"]["methods"]:
        own = _stored(f"baseline-{method}")
        listed = ", ".join(f"{key} {value}" for key, value in own["settings"].items())
        rows[f"`{method}` ({markdown.escape(listed)})"] = own["f1"]
    sizes = ", ".join(f"{corpus} {count}" for corpus, count in multilingual["documents"].items())
    ablation = _stored("ablation-multilingual")
    return [
        "## Other languages",
        "Every method is told the language, and phrases match by Snowball stem. "
        "gnad is German, bosque Portuguese and "
        "Papyrus French; wikinews shows the multilingual model on English, which it does not serve. Papyrus's labels "
        f"get back the accents that their text has. Documents: {sizes}. Splits this small vary by two points.",
        _table("Method", rows),
        *(
            [
                f"What an unseen language gets: the model trained again, for {settings['ablation']['epochs']} epochs, "
                "with none of one language's labels or sentences.",
                _table("Trained on", ablation),
            ]
            if ablation
            else []
        ),
    ]


def _fit(name: str, fit: dict[str, Any]) -> list[str]:
    rows = (
        [
            point["documents"],
            _triple(point["f1"]),
            markdown.with_interval(point["gain"], "+.1f") if point["gain"] else "",
        ]
        for point in fit["curve"]
    )
    return [
        f"## `keyset fit` on {name}",
        f"`fast`, which never trained on this corpus, fitted to some of its documents "
        f"and scored on {fit['held_out']} others.",
        markdown.table(["Labelled documents", "F1", "Gain in F1@5 (paired 95% interval)"], rows),
    ]


def report() -> None:
    scores = _stored("development")
    english = {name: scores[name] for name in _ENGLISH_MODELS}
    page = markdown.document(
        "# The span model on the development splits",
        "Cells are F1@5 / F1@10 / F1@15 in percent, under the headline protocol. No network trained on these "
        "documents, but they chose the design and the set terms. [The results page](results.md) has the test splits. "
        "‡ Model-labelled.",
        *_development(english),
        *_parts(english),
        *_sources(_stored("ablation-fast")),
        *_sizes(scores),
        *_languages(scores.get("multilingual")),
        *(block for name in params.load()["score_fit"] for block in _fit(name, _stored(f"fit-{name}"))),
    )
    write_text(REPORTS / "model.md", page)
    metrics = {
        name: {
            corpus: {f"f1@{k}": round(value, 2) for k, value in zip(CUTOFFS, cells, strict=True)}
            for corpus, cells in _at_cutoffs(own).items()
        }
        for name, own in scores.items()
    }
    write_json(REPORTS / "model-metrics.json", {"development": metrics})


if __name__ == "__main__":
    run(report)
