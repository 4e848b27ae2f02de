"""The keyphrase set extractor agent: equations 8 and 9."""

from pathlib import Path
from typing import Literal, Self

import torch
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor, nn
from torch.nn.functional import normalize

from keyset.errors import KeysetError
from keyset.setmatch.cues import CUES
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.strategies import Strategy
from keyset.setmatch.weights import fill, read_weights, write_weights
from keyset.settings import Settings

FILE = "agent.safetensors"
_KIND = "SetMatch agent"
_DIRECT_GAIN = 30  # the direct weights are few and have far to go, so a step moves them this much farther
_COSINE_SCALE = 5  # gives the cosines about the spread of the cues
Activation = Literal["none", "tanh"]


class AgentShape(Settings):
    """How an agent's pools are made, and its network. The defaults are the published agent, and all of version 1.

    `encoder` is the frozen model behind pools of `keep` candidates (N). `attention` is the width of a self-attention
    layer, and `cues` lets that agent read the pool's cues.
    """

    encoder: str
    dimensions: PositiveInt
    keep: PositiveInt = 30
    candidates: Strategy = "a1-whole"
    recurrence: NonNegativeFloat = 0.0
    activation: Activation = "none"
    attention: PositiveInt | None = None
    cues: bool = False


class Correction(nn.Module):
    """What the agent adds to its teacher's logits. It starts at zero."""

    def __init__(self, width: int, signals: int) -> None:
        super().__init__()
        self.signals = nn.Linear(signals, width)
        self.attention = nn.MultiheadAttention(width, num_heads=1)
        self.direct = nn.Linear(signals, 1, bias=False)
        nn.init.zeros_(self.direct.weight)

    def forward(self, states: Tensor, signals: Tensor, output: nn.Module) -> Tensor:
        """(N,), from equation 8's `states`, (N, width), and `signals`, (N, signals)."""
        states = (states + self.signals(signals)).tanh()
        states = states + self.attention(states, states, states, need_weights=False)[0]
        return (output(states) + _DIRECT_GAIN * self.direct(signals))[:, 0]


class Agent(nn.Module):
    """As published, p = softmax(f_d(H W_1 + REP(h_D) W_2)).

    That is linear, so the document adds the same number to every logit and cancels in the softmax.
    `tanh` before f_d makes it additive attention, which does depend on the document.
    With `attention`, a logit is -ln(the teacher's rank) plus a correction, so the untrained agent is its teacher.
    """

    def __init__(self, shape: AgentShape, *, seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.shape = shape
        width = shape.attention or shape.dimensions
        self.phrases = nn.Linear(shape.dimensions, width, bias=False)
        self.document = nn.Linear(shape.dimensions, width, bias=False)
        self.activation = nn.Tanh() if shape.activation == "tanh" else nn.Identity()
        self.output = nn.Linear(width, 1, bias=False)
        self.correction = Correction(width, 1 + len(CUES) * shape.cues) if shape.attention else None
        if self.correction:
            nn.init.zeros_(self.output.weight)

    def forward(self, pool: PrunedPool) -> Tensor:
        """The log-probability of each candidate, (N,)."""
        device = self.output.weight.device
        phrases, document = torch.from_numpy(pool.phrases).to(device), torch.from_numpy(pool.document).to(device)
        if self.correction is None:
            states = self.activation(self.phrases(phrases) + self.document(document))
            return self.output(states)[:, 0].log_softmax(dim=0)
        phrases, document = normalize(phrases), normalize(document, dim=0)
        cosines = phrases @ document
        signals = _COSINE_SCALE * (cosines - cosines.mean())[:, None]
        if self.shape.cues:
            signals = torch.cat([signals, torch.from_numpy(pool.cues).to(device)], dim=1)
        teacher = -torch.arange(1, len(phrases) + 1, device=device).log()
        correction = self.correction(self.phrases(phrases) + self.document(document), signals, self.output)
        return (teacher + correction).log_softmax(dim=0)

    @torch.no_grad()
    def probabilities(self, pool: PrunedPool) -> list[float]:
        """The K highest are the agent's set."""
        return self(pool).double().exp().tolist() if pool.candidates else []

    def save(self, folder: Path) -> None:
        write_weights(folder / FILE, _KIND, self.state_dict(), self.shape.model_dump())

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not (folder / FILE).is_file():
            raise KeysetError(
                f"{folder} holds no trained SetMatch model ({FILE}). "
                "Leave out --model for the shipped one, or train one with `dvc repro train_agent`."
            )
        tensors, details = read_weights(folder / FILE, _KIND)
        agent = cls(AgentShape.parse(details, where=str(folder / FILE)))
        fill(agent, tensors, folder / FILE)
        return agent.eval()
