"""The agents that the experiments train: the walk from the literal reading to the working version, and ablations."""

from typing import Any

from pydantic import Field

from keyset.settings import Settings
from stages.experiments.files import WORKING


class Run(Settings):
    """The names of the test pools, the training pools and the set function, and the agent's training settings."""

    pools: str
    training: str
    set_function: str
    agent: dict[str, Any]

    def changed(self, changes: dict[str, Any], where: str) -> "Run":
        agent = self.agent | changes.get("agent", {})
        return Run.parse(self.model_dump() | changes | {"agent": agent}, where=f"params.yaml, agents.{where}")


class Step(Settings):
    change: str
    sets: dict[str, Any]


class AgentsSettings(Settings):
    """Each step of `walk` changes the one before, and the last is the working version, which `ablations` change."""

    seeds: list[int] = Field(min_length=1)
    walk: list[Step] = Field(min_length=1)
    ablations: dict[str, dict[str, Any]]

    def steps(self) -> dict[str, str]:
        """What each step changes, by the name of its run."""
        names = [*(f"step-{at}" for at in range(1, len(self.walk))), WORKING]
        return {name: step.change for name, step in zip(names, self.walk, strict=True)}

    def runs(self) -> dict[str, Run]:
        runs, last = {}, Run.parse(self.walk[0].sets, where="params.yaml, agents.walk")
        for name, step in zip(self.steps(), self.walk, strict=True):
            runs[name] = last = last.changed(step.sets, "walk")
        return runs | {name: last.changed(changes, f"ablations.{name}") for name, changes in self.ablations.items()}
