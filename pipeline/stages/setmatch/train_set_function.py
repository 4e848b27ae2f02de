"""Stage: train SetMatch's set function, of either kind."""

from collections.abc import Mapping
from typing import Any

from keyset.encoders.transformer import best_device
from keyset.errors import KeysetError
from keyset.setmatch.pooled_training import PooledTrainingSettings, train_pooled_function
from keyset.setmatch.pools import read_pools
from keyset.setmatch.set_training import SetTrainingSettings, train_set_function
from keyset.settings import Settings
from stages import params
from stages.run import run
from stages.setmatch.files import SET_FUNCTION, TRAINING_POOLS, TrainingTextSettings, checkpoint_path, write_curve

_KINDS: dict[str, type[Settings]] = {"pooled": PooledTrainingSettings, "text": SetTrainingSettings}


def function_settings(section: Any) -> Settings:
    """`kind` says how the function reads a set, and so which other settings there are. The paper's is `text`."""
    where = "params.yaml, section train_set_function"
    values = dict(section) if isinstance(section, Mapping) else {}
    kind = str(values.pop("kind", "text"))
    if kind not in _KINDS:
        raise KeysetError(f"{where}: kind must be {' or '.join(_KINDS)}, not {kind!r}.")
    return _KINDS[kind].parse(values, where=where)


def train() -> None:
    settings = function_settings(params.load()["train_set_function"])
    checkpoint = checkpoint_path("set-function")
    if isinstance(settings, PooledTrainingSettings):
        pooled, curve = train_pooled_function(read_pools(TRAINING_POOLS).values(), settings, checkpoint=checkpoint)
        pooled.save(SET_FUNCTION)
    elif isinstance(settings, SetTrainingSettings):
        texts = params.section("setmatch_texts", TrainingTextSettings).texts()
        function, curve = train_set_function(texts, settings, device=best_device(), checkpoint=checkpoint)
        function.save(SET_FUNCTION)
    write_curve("set-function", curve)


if __name__ == "__main__":
    run(train)
