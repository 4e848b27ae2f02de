"""Tables 2, 3, 6 and 7: SetMatch beside the other methods."""

from collections.abc import Sequence

import numpy as np

from keyset.render.markdown import document, escape, table, with_interval
from keyset.scoring.diversity import diversity
from keyset.scoring.f1 import Protocol, distinct_stems
from keyset.scoring.intervals import bootstrap
from keyset.scoring.recall import candidate_recall
from keyset.text.porter import porter
from stages.reports.setmatch import published
from stages.reports.setmatch.results import MISSING, Phrases, Results, f1_cell, joined, title

_PROTOCOLS: tuple[Protocol, ...] = ("headline", "repeats")
_REPRODUCTION = "jointgl-bert"


def jointgl_reproduction(results: Results) -> str:
    ours = results.baselines[_REPRODUCTION]["inspec"]
    model = results.params["baselines"][_REPRODUCTION]["settings"]["model"]
    scores = [f1_cell(results.f1("inspec", [ours], protocol=each)) for each in _PROTOCOLS]
    rows = [
        [f"Ours, `{model}`", *scores],
        ["Its authors' predictions", *(joined(published.JOINTGL_PREDICTIONS[each]) for each in _PROTOCOLS)],
        ["Published", MISSING, joined(published.F1["jointgl"]["inspec"])],
    ]
    return document(f"## JointGL on {len(ours)} Inspec test documents", table(["JointGL", *_PROTOCOLS], rows))


def table_2(results: Results) -> str:
    methods = [name for name in results.baselines if name != _REPRODUCTION]
    models = {name: results.params["baselines"][name]["settings"] for name in methods}
    models["setmatch"] = {"model": results.params["prune"]["encoder"]}
    blocks = [
        "## Table 2: methods",
        "Only JointGL ranks a phrase more than once, so the protocols differ only for it. The published rows are on "
        "the whole test splits, with each paper's own encoder and protocol. SetMatch's set function is "
        f"{results.training(results.params['agents']['runs']['setmatch']['set_function'])}, and its B1 candidates "
        f"come from {results.generator}.",
    ]
    for benchmark in results.params["prune"]["documents"]:
        draws = {name: [results.baselines[name][benchmark]] for name in methods}
        draws["setmatch"] = results.seeds("setmatch", benchmark)
        ids = sorted(set.intersection(*(set(each[0]) for each in draws.values())))
        reference = results.f1(benchmark, draws["setmatch"], ids)[:, -1].mean(axis=0)
        rows = [["keygames", "not run", MISSING, MISSING, MISSING, joined(published.F1["keygames"].get(benchmark))]]
        for name, each in draws.items():
            scores = [results.f1(benchmark, each, ids, protocol) for protocol in _PROTOCOLS]
            lead = MISSING if name == "setmatch" else with_interval(bootstrap(scores[0][0, -1] - reference), "+.1f")
            window = f", first {models[name]['window']} word pieces" if "window" in models[name] else ""
            theirs = joined(published.F1.get(name, {}).get(benchmark))
            rows.append([name, f"`{models[name]['model']}`{window}", *map(f1_cell, scores), lead, theirs])
        header = ["Method", "Our encoder", *_PROTOCOLS, "Lead over setmatch, headline F1@15", "Published"]
        blocks += [f"### {title(benchmark)}, {len(ids)} documents", table(header, rows)]
    return document(*blocks)


def table_3(results: Results) -> str:
    sizes = results.params["strategies"]["documents"]
    rows = []
    for strategy, sets in results.candidates.items():
        row = [f"`{strategy}`"]
        for benchmark in sizes:
            golds = [results.gold[benchmark][each] for each in sets[benchmark]]
            recall = candidate_recall(list(sets[benchmark].values()), golds)
            row.append(f"{recall['r@50']:.2f} / {recall['r@m']:.2f} ({recall['size']:.0f})")
            row.append(joined(published.RECALL.get(strategy, {}).get(benchmark), ".2f"))
        rows.append(row)
    header = [cell for name, size in sizes.items() for cell in (f"{title(name)}, {size} documents", "Published")]
    b2 = results.params["proposers"]["b2"]
    return document(
        "## Table 3: candidates",
        f"R@50 / R@M, and the mean number of candidates. B1 is {results.generator}. B2 is KeyBERT with "
        f"`{b2['model']}`, on n-grams of up to {b2['max_words']} words.",
        table(["Strategy", *header], rows),
    )


def _diversity(draws: Sequence[Sequence[Sequence[str]]]) -> str:
    return joined(np.mean([list(diversity(stem_lists).values()) for stem_lists in draws], axis=0))


def table_6(results: Results) -> str:
    rows = []
    for benchmark, ranked in results.baselines["jointgl"].items():
        seeds = results.seeds("setmatch", benchmark)
        ids = [each for each in ranked if each in seeds[0]]
        for name, key, draws in [
            ("jointgl, with its repeats", "jointgl", [[list(map(porter, ranked[each])) for each in ids]]),
            ("jointgl, without them", "", [[distinct_stems(ranked[each]) for each in ids]]),
            ("setmatch", "setmatch", [[distinct_stems(seed[each]) for each in ids] for seed in seeds]),
            ("gold", "gold", [[list(results.gold[benchmark][each]) for each in ids]]),
        ]:
            theirs = joined(published.DIVERSITY.get(key, {}).get(benchmark))
            rows.append([title(benchmark), len(ids), name, _diversity(draws), theirs])
    return document(
        "## Table 6: diversity",
        f"Duplicate%@15 / EditDist@15; lower is better. The models are Table 2's, and B1 is {results.generator}.",
        table(["Benchmark", "Documents", "Phrases", "Ours", "Published"], rows),
    )


def case_study(results: Results) -> str:
    benchmark = results.params["accuracy"]["benchmark"]
    agent: Phrases = results.seeds("setmatch", benchmark)[0]
    first = next(iter(agent))
    gold = results.gold[benchmark][first]

    def marked(phrases: Sequence[str]) -> str:
        return "; ".join(f"**{escape(each)}**" if porter(each) in gold else escape(each) for each in phrases[:15])

    rows = [
        ["Gold, stemmed", "; ".join(map(escape, gold))],
        ["jointgl, with its repeats", marked(results.baselines["jointgl"][benchmark][first])],
        ["The teacher", marked(results.selected("teacher", benchmark)[0][first])],
        ["setmatch, first seed", marked(agent[first])],
    ]
    return document(
        "## Table 7: a case",
        f"{title(benchmark)} document {escape(first)}, which is the first of the sample. Hits are bold. "
        f"B1 is {results.generator}.",
        table(["Source", "Phrases"], rows),
    )
