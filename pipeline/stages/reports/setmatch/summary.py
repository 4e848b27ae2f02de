"""What the main results page says of SetMatch."""

import numpy as np

from keyset.render import markdown
from keyset.scoring.intervals import bootstrap
from stages.reports.benchmarks.comparison import Comparison


def against_jointgl(scores: Comparison) -> str:
    """The paired lead of `setmatch` over `jointgl`, on each benchmark and in the mean."""
    if not {"setmatch", "jointgl"} <= set(scores.methods):
        return ""
    f1 = scores.pivot(scores.cells["by_document"]).map(np.array)
    leads = f1.loc["setmatch"] - f1.loc["jointgl"]
    each = [f"{markdown.with_interval(bootstrap(own), '+.1f')} on {name}" for name, own in leads.items()]
    return (
        f"In mean F1, paired by document, `setmatch` less `jointgl` is {', '.join(each)}, and "
        f"{markdown.with_interval(bootstrap(*leads[scores.averaged]), '+.1f')} in the mean. The row of SetMatch's "
        "literal reading is in [the experiments' report](experiments/README.md), on samples of these splits."
    )
