"""Tables 2, 3, 6 and 7: SetMatch beside the other methods."""

from collections.abc import Iterable, Sequence

import pandas as pd

from keyset.render.markdown import document, escape, table
from keyset.scoring.diversity import diversity
from keyset.scoring.f1 import Protocol, distinct_stems, score
from keyset.scoring.recall import candidate_recall
from keyset.text.porter import porter
from stages.experiments.files import WORKING
from stages.reports.setmatch import published
from stages.reports.setmatch.results import (
    AUTHORS,
    F1,
    MISSING,
    Results,
    by_draw,
    corpora,
    headings,
    joined,
    lead,
    scored,
    spread,
    title,
    triples,
)

_REPRODUCTION = "jointgl-bert"
_TEACHER = f"teacher/{WORKING}"


def _all_methods(results: Results) -> pd.DataFrame:
    return pd.concat([results.baselines, results.agents], ignore_index=True)


def jointgl_reproduction(results: Results) -> str:
    model = results.params["baselines"][_REPRODUCTION]["settings"]["model"]
    names = {_REPRODUCTION: f"Ours, `{model}`", AUTHORS: "Its authors' predictions"}
    headline, repeats = scored(results.baselines, names), scored(results.baselines, names, "repeats")
    rows = [[label, *triples(headline[name]), *triples(repeats[name])] for name, label in names.items()]
    rows.append(["Published, on all 500", MISSING, joined(published.F1["jointgl"]["inspec"])])
    heading = f"## JointGL on {len(headline[AUTHORS])} Inspec test documents"
    return document(heading, table(["JointGL", "headline", "repeats"], rows))


def table_2(results: Results) -> str:
    methods = {name: each["settings"] for name, each in results.params["baselines"].items() if name != _REPRODUCTION}
    labels = {WORKING: "setmatch", "step-1": "setmatch, literal"} | {
        name: name + (f", first {own['window']} word pieces" if "window" in own else "")
        for name, own in methods.items()
    }
    scores = scored(_all_methods(results), labels)
    benchmarks = corpora(scores[WORKING])
    rows = [
        [labels[name], *triples(own), spread(by_draw(own)), lead(own, scores[WORKING])] for name, own in scores.items()
    ]
    others: tuple[tuple[str, Protocol], ...] = (("jointgl", "repeats"), ("keygames", "micro"))
    for name, protocol in others:
        groups = scores[name].groupby("corpus")
        found = [score(own.phrases, own.gold, protocol) for own in map(groups.get_group, benchmarks)]
        cells = pd.DataFrame(found)[F1].to_numpy()
        rows.append([f"{name}, `{protocol}` protocol", *map(joined, cells), f"{cells.mean():.1f}", MISSING])
    for name, theirs in published.F1.items():
        mean = f"{pd.DataFrame(theirs).mean(axis=None):.1f}" if set(benchmarks) <= set(theirs) else MISSING
        rows.append([f"{name}, published", *(joined(theirs.get(each)) for each in benchmarks), mean, MISSING])
    return document(
        "## Table 2: methods",
        "Ours all use all-MiniLM-L6-v2. The published rows are on the whole test splits, with each paper's own encoder "
        "and protocol. [The main results](../results.md) have `setmatch`, `jointgl` and `keygames` on all of them.",
        table(["Method", *headings(scores[WORKING]), "Mean", "Against setmatch (paired)"], rows),
    )


def table_3(results: Results) -> str:
    benchmarks, rows = corpora(results.candidates), []
    for strategy, sets in results.candidates.groupby("run", sort=False):
        row = [f"`{strategy}`"]
        for benchmark in benchmarks:
            own = sets[sets.corpus == benchmark]
            recall = candidate_recall(own.phrases.tolist(), own.gold.tolist())
            row.append(f"{recall['r@50']:.2f} / {recall['r@m']:.2f} ({recall['size']:.0f})")
            row.append(joined(published.RECALL.get(str(strategy), {}).get(benchmark), ".2f"))
        rows.append(row)
    b2 = results.params["proposers"]["b2"]
    return document(
        "## Table 3: candidates",
        f"R@50 / R@M, and the mean number of candidates. B2 is KeyBERT with `{b2['model']}`, on n-grams of up to "
        f"{b2['max_words']} words.",
        table(["Strategy", *(cell for name in headings(results.candidates) for cell in (name, "Published"))], rows),
    )


def table_6(results: Results) -> str:
    scores = scored(_all_methods(results), ["jointgl", _TEACHER, WORKING, "step-1"])
    benchmarks = corpora(scores[WORKING])

    def row(label: str, run: str, stems: Iterable[Sequence[str]]) -> list[str]:
        groups = scores[run].assign(stems=list(stems)).groupby("corpus").stems
        return [label, *(joined(diversity(groups.get_group(name).tolist()).values()) for name in benchmarks)]

    jointgl = scores["jointgl"]
    distinct = {"jointgl": "jointgl, without them", _TEACHER: "The teacher", WORKING: "setmatch"}
    rows = [
        row("jointgl, with its repeats", "jointgl", (list(map(porter, each)) for each in jointgl.phrases)),
        *(row(label, run, map(distinct_stems, scores[run].phrases)) for run, label in distinct.items()),
        row("setmatch, literal", "step-1", map(distinct_stems, scores["step-1"].phrases)),
        row("gold", "jointgl", jointgl.gold),
        *(
            [f"{name}, published", *(joined(theirs.get(each)) for each in benchmarks)]
            for name, theirs in published.DIVERSITY.items()
        ),
    ]
    return document(
        "## Table 6: diversity",
        "Duplicate%@15 / EditDist@15; lower is better.",
        table(["Phrases", *headings(jointgl)], rows),
    )


def case_study(results: Results) -> str:
    labels = {"jointgl": "jointgl, with its repeats", _TEACHER: "The teacher", WORKING: "setmatch, first seed"}
    rows = _all_methods(results).query("corpus == 'semeval2010' and draw == 0")
    case = rows[rows.id == rows.id.iloc[0]].set_index("run")
    gold = case.gold.iloc[0]

    def marked(phrases: Sequence[str]) -> str:
        return "; ".join(f"**{escape(each)}**" if porter(each) in gold else escape(each) for each in phrases[:15])

    return document(
        "## Table 7: a case",
        f"{title('semeval2010')} document {escape(case.id.iloc[0])}, which is the first of the sample. Hits are bold.",
        table(
            ["Source", "Phrases"],
            [["Gold, stemmed", "; ".join(map(escape, gold))]]
            + [[label, marked(case.phrases[run])] for run, label in labels.items()],
        ),
    )
