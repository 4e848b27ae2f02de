"""The published Table 2, and whether its winners win here too."""

from keyset.render import markdown
from keyset.scoring.searches import LOWER_IS_BETTER
from keyset.trends.report.summary import PAPER_METRICS, TITLES, View

# Means over 260 weeks, in the order of PAPER_METRICS.
TABLE_2 = {
    "rake": (4.2269, 0.0127, 0.2397, 0.3241, 0.8587, 0.3929),
    "yake": (20.4769, 0.0026, 0.0758, 0.0933, 0.8087, 0.6152),
    "keybert-daily": (6.0962, 0.0122, 0.3358, 0.4449, 0.9077, 0.3870),
    "keybert-weekly": (6.0923, 0.0126, 0.3257, 0.4291, 0.8957, 0.4077),
}


def published_section(view: View) -> str:
    titles = [TITLES[metric] for metric in PAPER_METRICS]
    rows = [[f"`{method}`, published", *(f"{mean:.4f}" for mean in means)] for method, means in TABLE_2.items()]
    rerun = [method for method in TABLE_2 if method in view.methods]
    if len(rerun) > 1:
        rows += [
            ["Best as published", *(f"`{_published_best(metric, rerun)}`" for metric in PAPER_METRICS)],
            ["Best of these here", *(", ".join(f"`{x}`" for x in view.best(each, rerun)) for each in PAPER_METRICS)],
        ]
    return markdown.document(
        "## The published table",
        "The paper that proposed this evaluation scored UK news posts on Facebook against the UK's most searched "
        "queries, for 260 weeks. Those data are not public. Its figures cannot be compared with the ones above, "
        "but its order of methods can.",
        markdown.table(["Method", *titles], rows),
        _verdict(view, rerun) if len(rerun) > 1 else "",
    ).rstrip()


def _published_best(metric: str, methods: list[str]) -> str:
    choose = min if metric in LOWER_IS_BETTER else max
    return choose(methods, key=lambda method: TABLE_2[method][PAPER_METRICS.index(metric)])


def _verdict(view: View, methods: list[str]) -> str:
    held = sum(_published_best(metric, methods) in view.best(metric, methods) for metric in PAPER_METRICS)
    return f"The published winner has the best mean here on {held} of the {len(PAPER_METRICS)} metrics."
