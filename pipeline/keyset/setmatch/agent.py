"""The keyphrase set extractor agent: equations 8 and 9."""

from pathlib import Path
from typing import Literal, Self

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from keyset.errors import KeysetError
from keyset.setmatch.pools import PrunedPool
from keyset.setmatch.weights import fill, read_weights, write_weights
from keyset.settings import Settings

FILE = "agent.safetensors"
_KIND = "SetMatch agent"
Activation = Literal["none", "tanh"]


class AgentShape(Settings):
    """`encoder` is the frozen model that makes the agent's pools, which hold `keep` candidates (N)."""

    encoder: str
    dimensions: PositiveInt
    keep: PositiveInt = 30
    activation: Activation = "none"


class Agent(nn.Module):
    """p = softmax(f_d(H W_1 + REP(h_D) W_2)).

    As published this is linear, so the document adds the same number to every logit and cancels in the softmax.
    `tanh` before f_d makes it additive attention, which does depend on the document.
    """

    def __init__(self, shape: AgentShape, *, seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.shape = shape
        self.phrases = nn.Linear(shape.dimensions, shape.dimensions, bias=False)
        self.document = nn.Linear(shape.dimensions, shape.dimensions, bias=False)
        self.activation = nn.Tanh() if shape.activation == "tanh" else nn.Identity()
        self.output = nn.Linear(shape.dimensions, 1, bias=False)

    def forward(self, pool: PrunedPool) -> Tensor:
        """The log-probability of each candidate, (N,)."""
        device = self.output.weight.device
        phrases, document = torch.from_numpy(pool.phrases).to(device), torch.from_numpy(pool.document).to(device)
        return self.output(self.activation(self.phrases(phrases) + self.document(document)))[:, 0].log_softmax(dim=0)

    @torch.no_grad()
    def probabilities(self, pool: PrunedPool) -> list[float]:
        """The K highest are the agent's set."""
        return self(pool).double().exp().tolist()

    def save(self, folder: Path) -> None:
        write_weights(folder / FILE, _KIND, self.state_dict(), self.shape.model_dump())

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not (folder / FILE).is_file():
            raise KeysetError(
                f"{folder} holds no trained SetMatch model ({FILE}). "
                "Train one with `dvc repro train_agent`, and pass its folder with --model."
            )
        tensors, details = read_weights(folder / FILE, _KIND)
        agent = cls(AgentShape.parse(details, where=str(folder / FILE)))
        fill(agent, tensors, folder / FILE)
        return agent.eval()


def sample_subset(log_probabilities: Tensor, size: int) -> list[int]:
    """Draw without replacement, by taking the top of the log-probabilities plus Gumbel noise."""
    noise = -torch.empty(len(log_probabilities)).exponential_().log()
    return (log_probabilities.detach().cpu() + noise).topk(size).indices.tolist()
