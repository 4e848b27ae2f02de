"""Stage: train SetMatch's agent against the frozen set function."""

from keyset.encoders.transformer import best_device
from keyset.setmatch.agent_training import AgentTrainingSettings, SetReward, train_agent
from keyset.setmatch.loop import fingerprint
from keyset.setmatch.pools import read_pools
from keyset.setmatch.set_function import SiameseSetFunction
from stages import params
from stages.run import run
from stages.setmatch.files import AGENT, SET_FUNCTION, TRAINING_POOLS, checkpoint_path, write_curve
from stages.setmatch.prune import PruneSettings


def train() -> None:
    settings = params.section("train_agent", AgentTrainingSettings)
    pruning = params.section("prune", PruneSettings)
    function = SiameseSetFunction.load(SET_FUNCTION, device=best_device())
    agent, curve = train_agent(
        read_pools(TRAINING_POOLS).values(),
        SetReward(function),
        settings,
        encoder=pruning.encoder,
        keep=pruning.keep,
        device=best_device(),
        checkpoint=checkpoint_path("agent"),
        reward_fingerprint=fingerprint(function),
    )
    agent.save(AGENT)
    write_curve("agent", curve)


if __name__ == "__main__":
    run(train)
