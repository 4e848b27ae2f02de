"""Time every method that the pipeline scores, and write reports/speed/methods.md and methods.png."""

import argparse
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from keyset.bulk.timing import Timing, time_method
from keyset.cli.machine import describe_machine
from keyset.cli.speed_figure import draw_speed
from keyset.cli.speed_report import Measured, settings_list, speed_table
from keyset.extractors.supervised import FITTED_NOTE
from keyset.render import markdown
from keyset.storage import read_json, write_text
from keyset.tables import read_documents
from stages import params
from stages.run import REPORTS, documents_path

SLOW = ("setmatch", "jointgl", "keybert")
SHORT_SECONDS, SHORT_RUNS = 5, 3  # a short run is noisy, so it is repeated


def timings(method: str, texts: Sequence[str]) -> list[Timing]:
    print(f"Timing {method} on {len(texts)} abstracts", file=sys.stderr)
    # The shipped weights are a copy of the pipeline's, and a fresh clone has them.
    options = {key: value for key, value in params.method_settings(method).items() if key != "weights"}
    runs = [time_method(method, options, texts)]
    while runs[0].seconds < SHORT_SECONDS and len(runs) < SHORT_RUNS:
        runs.append(time_method(method, options, texts))
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=500, help="abstracts for each quick method")
    parser.add_argument("--sample", type=int, default=200, help=f"abstracts for {', '.join(SLOW)}")
    parser.add_argument("--output", type=Path, default=REPORTS / "speed")
    given = parser.parse_args()

    abstracts = [each.text for each in read_documents(documents_path("inspec"), "test")]
    random.Random(0).shuffle(abstracts)
    texts, sample = abstracts[: given.documents], abstracts[: given.sample]
    f1 = {row["method"]: row["f1"] for row in read_json(REPORTS / "mean-f1.json")}
    rows = []
    for method in params.load()["score"]["methods"]:
        own = sample if method in SLOW else texts
        rows.append(Measured.of(method, timings(method, own), f1[method]))

    draw_speed({"F1 on three benchmarks, against speed on abstracts": rows}, given.output / "methods.png")
    report = markdown.document(
        "# Every method: quality against speed",
        f"Written by `python benchmarks/methods.py` on {markdown.escape(describe_machine())}.",
        "![Mean F1 against documents a second](methods.png)",
        "Mean F1 is that of [the results](../results.md), on the whole test splits. Speed is on Inspec's test "
        f"abstracts: a seeded sample of {len(sample)} for {', '.join(f'`{name}`' for name in SLOW)}, "
        f"and {len(texts)} of the {len(abstracts)} for the others.",
        "Each method has the settings of `params.yaml` and one process, in which it may use every core. It loads its "
        f"model before the clock starts, and gets all abstracts in one call. A run of under {SHORT_SECONDS} seconds is "
        f"made {SHORT_RUNS} times, and gives its median and range. Cores used is processor time over wall time.",
        speed_table(rows),
        FITTED_NOTE,
        settings_list(rows),
    )
    write_text(given.output / "methods.md", report)
    print(report)


if __name__ == "__main__":
    main()
