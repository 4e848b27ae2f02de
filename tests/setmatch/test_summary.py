import pandas as pd

from stages.reports.benchmarks.comparison import Comparison
from stages.reports.setmatch.summary import against_jointgl


def test_the_lead_over_jointgl_is_paired_and_a_users_benchmark_stays_out_of_the_mean():
    f1 = {"setmatch": ([12, 52], [10, 30]), "jointgl": ([10, 50], [15, 35])}
    rows = [(name, *pair) for name, own in f1.items() for pair in zip(("inspec", "mine"), own, strict=True)]
    cells = pd.DataFrame(rows, columns=["method", "benchmark", "by_document"]).set_index(["method", "benchmark"])
    expected = "+2.0 (+2.0 to +2.0) on inspec, -5.0 (-5.0 to -5.0) on mine, and +2.0 (+2.0 to +2.0) in the mean"
    assert expected in against_jointgl(Comparison(cells))
    assert against_jointgl(Comparison(cells.loc[["setmatch"]])) == ""
