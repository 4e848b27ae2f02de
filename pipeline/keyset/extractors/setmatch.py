"""SetMatch (Song et al., 2023): JointGL prunes the candidates, and a trained agent picks among the rest."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from keyset.errors import KeysetError, require
from keyset.extractors.base import Method, Runtime, by_score
from keyset.extractors.pretrained import load_encoder
from keyset.records import Keyphrase
from keyset.setmatch.default import SHIPPED
from keyset.setmatch.pools import Pruner
from keyset.setmatch.strategies import Strategies, Strategy
from keyset.settings import Settings


class SetMatchSettings(Settings):
    """None takes the shipped agent, and the strategy that the agent's file names."""

    model: str | None = None
    candidates: Strategy | None = None


class SetMatch(Method):
    """The score rises with the agent's probability. There are at most N phrases."""

    settings_type = SetMatchSettings

    def __init__(self, settings: SetMatchSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        require("torch", extra="pipeline")
        from keyset.setmatch.agent import Agent

        folder = Path(settings.model or SHIPPED)
        agent = Agent.load(folder)
        encoder = load_encoder(agent.shape.encoder, runtime)
        if encoder.dimensions != agent.shape.dimensions:
            raise KeysetError(f"{folder} was not trained on the vectors that {encoder.name} gives now.")
        self._agent = agent.to(runtime.device)
        self._pruner = Pruner(encoder, keep=agent.shape.keep, recurrence=agent.shape.recurrence)
        self._strategy = settings.candidates or agent.shape.candidates
        self._strategies = Strategies()

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        from keyset.setmatch.scores import phrase_scores

        sets = [
            [each for each in candidates if each.text not in self.runtime.block]
            for candidates in self._strategies.candidates(self._strategy, texts)
        ]
        pools = self._pruner.prune(texts, sets)
        return [by_score(pool.candidates, phrase_scores(self._agent, pool), pool.text) for pool in pools]
