"""Train the network: a softmax over each document's phrases, and the noun phrases' tokens as a second task."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from keyset.model.features import Inputs
from keyset.model.network import CONVOLUTIONS, forward
from keyset.model.operations import Operations
from keyset.model.training.examples import UNKNOWN, Batch
from keyset.model.training.schedule import Schedule

_CHUNK_FEATURES = 4
_DECAYED = ("words", "states", "convolution", "first", "last", "mean", "shift", "genre")


class TorchOperations(Operations):
    xp = torch

    def __init__(self, schedule: Schedule, dimensions: int) -> None:
        self._schedule, self._dimensions = schedule, dimensions
        self._noise: dict[int, Tensor] = {}

    def product(self, rows: Tensor, weights: Tensor, bias: Tensor | None = None, *, relu: bool = False) -> Tensor:
        result = rows @ weights if bias is None else torch.addmm(bias, rows, weights)
        return result.relu_() if relu else result

    def around(self, rows: Tensor) -> Tensor:
        return torch.cat([rows.roll(1, 0), rows, rows.roll(-1, 0)], dim=1)

    def relu(self, values: Tensor) -> Tensor:
        return values.relu()

    def added(self, values: Tensor, others: Tensor) -> Tensor:
        return values + others

    def masked(self, rows: Tensor, is_text: Tensor) -> Tensor:
        return rows * is_text

    def dots(self, rows: Tensor, others: Tensor) -> Tensor:
        return (rows * others).sum(dim=1)

    def take(self, rows: Tensor, numbers: Tensor) -> Tensor:
        return rows.index_select(0, numbers)

    def bag(self, rows: Tensor, members: Tensor) -> Tensor:
        owner, place = members.nonzero(as_tuple=True)
        return rows.new_zeros(len(members), *rows.shape[1:]).index_add(0, owner, self.take(rows, members[owner, place]))

    def total(self, values: Tensor, group: Tensor) -> Tensor:
        return values.new_zeros(int(group[-1]) + 1).index_add(0, group, values)

    def most(self, values: Tensor, group: Tensor) -> Tensor:
        return values.new_zeros(int(group[-1]) + 1).scatter_reduce(0, group, values, "amax")

    def dropped(self, values: Tensor, kind: str) -> Tensor:
        if kind == "hidden":
            return values * self._mask(values)
        kept = torch.rand(len(values), 1, device=values.device) >= self._schedule.vector_dropout
        columns = self._dimensions if kind == "words" else values.shape[1]
        return torch.cat([values[:, :columns] * kept, values[:, columns:]], dim=1)

    def _mask(self, values: Tensor) -> Tensor:
        """A random stretch of one long mask. Drawing a new one each time would take a third of a CPU's step."""
        size, rate = values.numel(), self._schedule.dropout
        length = 1 << (2 * size).bit_length()
        if length not in self._noise:
            self._noise[length] = (torch.rand(length, device=values.device) >= rate) / (1 - rate)
        start = int(torch.randint(length - size, ()))
        return self._noise[length][start : start + size].view_as(values)

    def frozen(self, values: Tensor) -> Tensor:
        return values.detach()


def initial_weights(inputs: Inputs, schedule: Schedule) -> dict[str, Tensor]:
    width, span = schedule.width, schedule.span_width
    features = inputs.features.shape[1] + _CHUNK_FEATURES + (0 if inputs.states is None else inputs.closeness.shape[1])
    biased = {
        "words": (inputs.words.shape[1], width),
        **{f"convolution{number}": (3 * width, width) for number in range(CONVOLUTIONS)},
        "chunks": (width, 3),
        "expected": (3, 1),
        "hidden": (features + 1, schedule.hidden),
    }
    shapes = biased | dict.fromkeys(("first", "last", "mean"), (width, span))
    shapes |= {"context": (3, width), "size": (6, span), "fits": (3, span)}
    shapes |= {"occurrence": (span, 1), "output": (schedule.hidden, 1)}
    weights = {name: torch.randn(shape) * 0.5 / max(shape[0], 8) ** 0.5 for name, shape in shapes.items()}
    weights["words"] *= 6  # its inputs are mostly unit vectors and one-hot
    weights |= {f"{name}_bias": torch.zeros(shape[1]) for name, shape in biased.items()}
    weights |= {
        "linear": torch.zeros(features),
        "shift": torch.zeros(inputs.topics.shape[1], features),
        "genre": torch.zeros(inputs.topics.shape[1], schedule.hidden),
    }
    weights["expected_topics"] = torch.zeros(inputs.topics.shape[1], 1)
    if inputs.states is not None:
        weights["states"] = torch.randn(inputs.states.shape[1], width) * 0.01
    return weights


def _tensor(array: Any, device: str) -> Any:
    if array is None:
        return None
    tensor = torch.from_numpy(array).to(device)
    return tensor.float() if tensor.dtype == torch.float16 else tensor


def _ranking_loss(worth: Tensor, document: Tensor, targets: Tensor) -> Tensor:
    totals = worth.new_zeros(int(document[-1]) + 1).index_add(0, document, worth.clamp(max=50).exp())
    return -(targets * (worth - totals.clamp(min=1e-20).log()[document])).sum()


def _size_loss(expected: Tensor, document: Tensor, sizes: Tensor) -> Tensor:
    """A size of 0 is unknown."""
    weights = ((sizes > 0) / torch.bincount(document, minlength=len(sizes)).clamp(min=1))[document]
    return (weights * (expected - sizes.clamp(min=1).log()[document]) ** 2).sum()


def train_network(batches: Sequence[Batch], schedule: Schedule) -> tuple[dict[str, np.ndarray], list[float]]:
    """The weights, and each epoch's mean loss. It runs on a GPU if there is one."""
    torch.set_num_threads(1)  # the network is too small to gain much from more, and they would change its sums
    torch.manual_seed(schedule.seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    weights = {
        name: each.to(device).requires_grad_() for name, each in initial_weights(batches[0].inputs, schedule).items()
    }
    taste = torch.zeros(len(weights["linear"]), device=device, requires_grad=True)  # of authors
    decayed = [each for name, each in weights.items() if name.startswith(_DECAYED) and not name.endswith("bias")]
    free = [each for each in weights.values() if all(each is not other for other in decayed)] + [taste]
    groups: list[dict[str, Any]] = [{"params": decayed}, {"params": free, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, weight_decay=schedule.weight_decay, fused=True)
    steps = max(schedule.epochs * len(batches), 20)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimizer, schedule.learning_rate, steps, pct_start=0.15)
    ops, order, losses = TorchOperations(schedule, batches[0].inputs.topics.shape[1]), random.Random(schedule.seed), []
    for _ in range(schedule.epochs):
        summed = 0.0
        for batch in order.sample(list(batches), len(batches)):
            inputs = Inputs(*(_tensor(array, device) for array in batch.inputs))
            targets, chunks = _tensor(batch.targets, device), _tensor(batch.chunks, device)
            by_authors = _tensor(batch.by_authors, device)[:, None]
            outputs = forward(weights, inputs, ops, by_authors * taste)
            loss = (
                _ranking_loss(outputs.worth, inputs.document, targets)
                + _size_loss(outputs.expected, inputs.document, _tensor(batch.sizes, device))
                + schedule.chunk_weight
                * functional.cross_entropy(outputs.chunks, chunks, ignore_index=UNKNOWN, reduction="sum")
            )
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 30, foreach=True)
            optimizer.step()
            rates.step()
            summed += loss.item()
        losses.append(summed / len(batches))
    return {name: each.detach().cpu().numpy() for name, each in weights.items()}, losses
