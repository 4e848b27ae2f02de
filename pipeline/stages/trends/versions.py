"""Stage: for each item of `trends-count`, a digest of its methods' settings, code, libraries and weights.

A `foreach` gives all its items the same list of dependencies. Each depends on its own digest instead,
so a change to one method counts that method alone again.
"""

from keyset.storage import write_json
from keyset.trends.counting import check_methods
from keyset.trends.versions import method_versions
from stages import params
from stages.run import run
from stages.trends.paths import TRENDS
from stages.trends.store import counting_of


def versions() -> None:
    for stage in params.load()["trends_stages"]:
        counting = counting_of(stage)
        check_methods(counting)
        write_json(TRENDS / "versions" / f"{stage}.json", method_versions(counting))


if __name__ == "__main__":
    run(versions)
