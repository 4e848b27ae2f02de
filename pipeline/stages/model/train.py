"""Stage: one network of the span model."""

from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from keyset.model.network_files import Network, save_network
from keyset.model.states import probe
from keyset.model.training.examples import training_batches
from keyset.model.training.loop import train_network
from keyset.storage import write_json
from stages.model.common import NETWORKS, TrainSettings, dictionary, encoder_of, train_settings
from stages.model.mixture import examples, mixture
from stages.run import run


def trained(settings: TrainSettings) -> tuple[Network, list[float]]:
    threadpool_limits(1)  # so that the weights do not depend on the number of cores
    encoder = encoder_of(settings)
    batches = [
        batch
        for code, own in examples(mixture(settings.vectors)).items()
        for batch in training_batches(own, dictionary(settings.vectors, code), encoder, settings.schedule.seed)
    ]
    network, losses = train_network(batches, settings.schedule)
    return network | ({"probe": probe(encoder).astype(np.float32)} if encoder else {}), losses


def train(name: str) -> None:
    network, losses = trained(train_settings(name))
    save_network(network, NETWORKS / f"{name}.safetensors")
    curve = [{"epoch": epoch, "loss": round(loss, 3)} for epoch, loss in enumerate(losses, 1)]
    write_json(Path(f"data/curves/span-{name}.json"), curve)


if __name__ == "__main__":
    run(train)
