"""The training loop of both networks: seeded, and able to resume after a kill."""

import hashlib
import json
import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn
from tqdm import tqdm

from keyset.errors import KeysetError
from keyset.setmatch.weights import fill, read_weights, write_weights
from keyset.settings import Settings

Curve = list[dict[str, float]]
_KIND = "checkpoint"
_BATCHES_SORTED_TOGETHER = 8


class Schedule(Settings):
    seed: NonNegativeInt = 0
    epochs: PositiveInt = 20
    batch_size: PositiveInt = 2
    learning_rate: PositiveFloat = 5e-5
    max_steps: PositiveInt | None = None
    checkpoint_seconds: NonNegativeFloat = 60


def plan_batches(lengths: Sequence[int], schedule: Schedule) -> list[tuple[int, list[int]]]:
    """(epoch, examples) for every step. Examples of like length share a batch, but not the same one in each epoch."""
    generator = random.Random(schedule.seed)
    size, stretch = schedule.batch_size, schedule.batch_size * _BATCHES_SORTED_TOGETHER
    steps = []
    for epoch in range(1, schedule.epochs + 1):
        shuffled = generator.sample(range(len(lengths)), len(lengths))
        starts = range(0, len(shuffled), stretch)
        order = [at for start in starts for at in sorted(shuffled[start : start + stretch], key=lengths.__getitem__)]
        batches = [order[start : start + size] for start in range(0, len(order), size)]
        generator.shuffle(batches)
        steps += [(epoch, batch) for batch in batches]
    return steps[: schedule.max_steps]


def fingerprint(*inputs: Any) -> str:
    """A digest of values that JSON can hold, and of the weights of any network among them."""
    digest = hashlib.sha256()
    for each in inputs:
        if isinstance(each, nn.Module):
            for tensor in each.state_dict().values():
                digest.update(tensor.cpu().numpy().tobytes())
        else:
            digest.update(json.dumps(each).encode())
    return digest.hexdigest()


def train(
    model: nn.Module,
    measure: Callable[[list[int]], dict[str, Tensor]],
    lengths: Sequence[int],
    schedule: Schedule,
    *,
    label: str,
    checkpoint: Path | None = None,
    inputs: str = "",
    groups: Sequence[dict[str, Any]] = (),
) -> Curve:
    """Minimise `measure(batch)["loss"]` with Adam, and return every step's measures.

    A checkpoint is used only if the schedule, the first weights and the fingerprint `inputs` are all unchanged.
    It is deleted when training ends. `groups` are Adam's, for parameters that need a rate of their own.
    """
    steps = plan_batches(lengths, schedule)
    optimizer = torch.optim.Adam(groups or model.parameters(), lr=schedule.learning_rate, fused=True)
    run = fingerprint(inputs, schedule.model_dump(exclude={"checkpoint_seconds"}), model)
    curve = _resume(checkpoint, run, model, optimizer) if checkpoint and checkpoint.exists() else []
    saved = time.monotonic()
    model.train()
    remaining = steps[len(curve) :]
    progress = tqdm(remaining, label, len(steps), initial=len(curve), unit="step", file=sys.stderr, mininterval=5)
    for epoch, batch in progress:
        # With a seed for each step, a checkpoint needs no generator's state.
        torch.manual_seed(schedule.seed * 1_000_003 + len(curve))
        measures = measure(batch)
        if not measures["loss"].isfinite():
            raise KeysetError(f"{label}: the loss is not finite at step {len(curve) + 1}. Lower the learning rate.")
        optimizer.zero_grad()
        measures["loss"].backward()
        optimizer.step()
        curve.append({"step": len(curve) + 1, "epoch": epoch} | {name: each.item() for name, each in measures.items()})
        progress.set_postfix(epoch=epoch, loss=curve[-1]["loss"], refresh=False)
        if checkpoint and time.monotonic() - saved >= schedule.checkpoint_seconds:
            _save(checkpoint, run, model, optimizer, curve)
            saved = time.monotonic()
    model.eval()
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
    return curve


def _save(path: Path, run: str, model: nn.Module, optimizer: torch.optim.Optimizer, curve: Curve) -> None:
    tensors = {f"model/{name}": each for name, each in model.state_dict().items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"adam/{number}/{name}": each for name, each in state.items()}
    write_weights(path, _KIND, tensors, {"run": run, "curve": curve})


def _resume(path: Path, run: str, model: nn.Module, optimizer: torch.optim.Optimizer) -> Curve:
    try:
        tensors, details = read_weights(path, _KIND)
    except KeysetError as error:
        raise KeysetError(f"{error} Delete it to train from the start.") from error
    if details["run"] != run:
        print(f"{path} belongs to other settings or data, so training starts afresh.", file=sys.stderr)
        return []
    weights, adam = {}, optimizer.state_dict()
    for key, tensor in tensors.items():
        match key.split("/"):
            case ["model", name]:
                weights[name] = tensor
            case ["adam", number, name]:
                adam["state"].setdefault(int(number), {})[name] = tensor
    fill(model, weights, path)
    optimizer.load_state_dict(adam)
    print(f"Resuming from {path} after step {len(details['curve'])}.", file=sys.stderr)
    return details["curve"]
