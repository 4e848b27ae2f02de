"""Stage: train every variant of the pooled set function, and store the untrained one beside them."""

from functools import cache

from keyset.setmatch.pooled_function import PooledSetFunction, PooledShape
from keyset.setmatch.pooled_training import PooledTrainingSettings, train_pooled_function
from keyset.setmatch.pools import read_pools
from stages import params
from stages.experiments.files import WORKING, function_path, training_pools_path
from stages.run import run
from stages.setmatch.files import write_curve


def train() -> None:
    section, pools_at = params.load()["set_functions"], cache(read_pools)
    for name, changes in section["variants"].items():
        values = section["common"] | changes
        pools = pools_at(training_pools_path(values.pop("training", WORKING)))
        settings = PooledTrainingSettings.parse(values, where=f"params.yaml, set_functions.variants.{name}")
        function, curve = train_pooled_function(pools.values(), settings)
        function.save(function_path(name))
        write_curve(f"set-functions/{name}", curve)
    PooledSetFunction(PooledShape(dimensions=function.shape.dimensions, cues=False)).save(function_path("untrained"))


if __name__ == "__main__":
    run(train)
