"""Train the network, with no labels, to tell which of a text's phrases its held-out title uses."""

from collections.abc import Sequence

import numpy as np
import torch

from keyset.model.learning.examples import HeldOut
from keyset.model.v1.network import Network

# A lone word is in a title far more often than it is a keyphrase.
_LONE_WORD_TARGET = 0.3
_LEXICAL_SCALE = 3.0  # lets one learning rate suit unit vectors and standardised features


def _targets(example: HeldOut) -> np.ndarray:
    in_title = {phrase.stems for phrase in example.title.phrases}
    hits = np.array(
        [(stems in in_title) * (1 if len(stems) > 1 else _LONE_WORD_TARGET) for stems in example.pool.stems]
    )
    return hits / max(hits.sum(), 1)


def train_network(
    held_out: Sequence[HeldOut], *, hidden: int, steps: int, learning_rate: float, lexical_decay: float, seed: int
) -> tuple[Network, list[float]]:
    """Full-batch cross-entropy of a softmax over each text's phrases. Returns the loss of each step too."""
    torch.manual_seed(seed)
    raw = torch.tensor(np.concatenate([each.pool.features for each in held_out]))
    mean, spread = raw.mean(dim=0), raw.std(dim=0).clamp(min=1e-3)
    features = (raw - mean) / spread
    edges = _LEXICAL_SCALE * torch.tensor(np.concatenate([each.pool.edges for each in held_out]))
    targets = torch.tensor(np.concatenate([_targets(each) for each in held_out]), dtype=torch.float32)
    text_of = torch.repeat_interleave(torch.tensor([len(each.pool.stems) for each in held_out]))

    first, second = torch.nn.Linear(features.shape[1], hidden), torch.nn.Linear(hidden, 1, bias=False)
    lexical = torch.zeros(edges.shape[1], requires_grad=True)
    optimizer = torch.optim.AdamW([*first.parameters(), *second.parameters(), lexical], learning_rate, weight_decay=0.1)
    losses = []
    for _ in range(steps):
        logits = second(first(features).tanh())[:, 0] + edges @ lexical
        totals = torch.zeros(len(held_out)).index_add(0, text_of, logits.exp())
        loss = -(targets * (logits - totals.log()[text_of])).sum() / len(held_out)
        optimizer.zero_grad()
        (loss + lexical_decay * lexical.square().sum()).backward()
        optimizer.step()
        losses.append(loss.item())

    with torch.no_grad():
        # Fold the standardisation into the first layer.
        weights = first.weight.T / spread[:, None]
        tensors = (weights, first.bias - mean @ weights, second.weight[0], _LEXICAL_SCALE * lexical)
        return Network(*(tensor.detach().numpy() for tensor in tensors)), losses
