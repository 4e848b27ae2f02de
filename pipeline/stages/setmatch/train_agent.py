"""Stage: train SetMatch's agent against the frozen set function."""

from keyset.encoders.transformer import best_device
from keyset.fingerprint import content
from keyset.setmatch.agent_training import AgentTrainingSettings, train_agent
from keyset.setmatch.pools import read_pools
from keyset.setmatch.rewards import load_reward
from stages import params
from stages.run import run
from stages.setmatch.files import AGENT, SET_FUNCTION, TRAINING_POOLS, checkpoint_path, write_curve
from stages.setmatch.prune_training import PruneSettings


def train() -> None:
    settings = params.section("train_agent", AgentTrainingSettings)
    pruning = params.section("prune", PruneSettings)
    agent, curve = train_agent(
        read_pools(TRAINING_POOLS).values(),
        load_reward(SET_FUNCTION, device=best_device()),
        settings,
        device=best_device(),
        checkpoint=checkpoint_path("agent"),
        reward_fingerprint=content([SET_FUNCTION]),
        encoder=pruning.encoder,
        keep=pruning.keep,
        candidates=pruning.strategy,
        recurrence=pruning.recurrence,
    )
    agent.save(AGENT)
    write_curve("agent", curve)


if __name__ == "__main__":
    run(train)
