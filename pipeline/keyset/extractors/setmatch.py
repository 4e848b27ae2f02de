"""SetMatch (Song et al., 2023): JointGL prunes the candidates, and a trained agent picks among the rest."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from keyset.errors import KeysetError, require
from keyset.extractors.base import Method, Runtime, by_score
from keyset.extractors.pretrained import load_encoder
from keyset.records import Keyphrase
from keyset.setmatch.pools import Pruner
from keyset.setmatch.strategies import Strategies, Strategy
from keyset.settings import Settings


class SetMatchSettings(Settings):
    model: str = "data/models/setmatch"
    candidates: Strategy = "a1-whole"


class SetMatch(Method):
    """The score is the agent's probability. There are at most N phrases, and the first K are the paper's set."""

    settings_type = SetMatchSettings

    def __init__(self, settings: SetMatchSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        require("torch", extra="pipeline")
        from keyset.setmatch.agent import Agent

        agent = Agent.load(Path(settings.model))
        encoder = load_encoder(agent.shape.encoder, runtime)
        if encoder.dimensions != agent.shape.dimensions:
            raise KeysetError(f"{settings.model} was not trained on the vectors that {encoder.name} gives now.")
        self._agent = agent.to(runtime.device)
        self._pruner = Pruner(encoder, keep=agent.shape.keep)
        self._strategies = Strategies()

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        sets = [
            [each for each in candidates if each.text not in self.runtime.block]
            for candidates in self._strategies.candidates(self.settings.candidates, texts)
        ]
        pools = self._pruner.prune(texts, sets)
        return [by_score(pool.candidates, self._agent.probabilities(pool), pool.text) for pool in pools]
