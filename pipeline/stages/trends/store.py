"""Where the Trends stages keep their data."""

from pathlib import Path

from keyset.trends.counting import Store
from keyset.trends.settings import POOLED, REFERENCES, Counting, PostMethod
from keyset.trends.weeks import Week
from stages import params
from stages.run import MODELS
from stages.trends.paths import TRENDS

# Methods that one stage counts together: the pooled ones share every embedding.
_GROUPS = dict.fromkeys(POOLED, "pooled") | dict.fromkeys(REFERENCES, "references")
_TRAINED = ("keyset", "fast")


def stage_of(method: str) -> str:
    """The entry of `trends_stages` that counts this method."""
    return _GROUPS.get(method, method)


def counting_of(stage: str) -> Counting:
    """A stage's methods, with the weights that the pipeline trained in place of those in the package."""
    counting = params.section("trends_count", Counting)
    counting = counting.only(*(method for method in counting.methods if stage_of(method) == stage))
    if stage not in _TRAINED:
        return counting
    methods = {
        name: PostMethod(top=method.top, settings={"weights": str(MODELS / "keyset")} | method.settings)
        for name, method in counting.methods.items()
    }
    return counting.model_copy(update={"methods": methods})


class StageStore(Store):
    """Each stage's counts lie in one folder, which is its output."""

    def week_counts(self, week: Week, method: str) -> Path:
        return _in_stage(super().week_counts(week, method), method)

    def shard_counts(self, week: Week, method: str, shard: str) -> Path:
        return _in_stage(super().shard_counts(week, method, shard), method)


def counts_folder(stage: str) -> Path:
    return TRENDS / "counts" / stage


def _in_stage(path: Path, method: str) -> Path:
    folder = counts_folder(stage_of(method))
    return path if path.is_relative_to(folder) else folder / path.relative_to(folder.parent)
