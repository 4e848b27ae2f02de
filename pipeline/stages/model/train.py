"""Stage: the network and the label-free scalars, from unlabelled training text."""

from pathlib import Path

from keyset.model.learning.contrasts import label_free_scalars
from keyset.model.learning.examples import hold_out_titles
from keyset.model.learning.titles import train_network
from keyset.model.v1.weights import NETWORK
from keyset.storage import write_json
from keyset.tables import read_documents
from stages import params
from stages.model.common import LABEL_FREE, WEIGHTS, TrainSettings, load_encoders
from stages.run import documents_path, run


def train() -> None:
    settings = params.section("train", TrainSettings)
    documents = [each for corpus in settings.corpora for each in read_documents(documents_path(corpus), "train")]
    held_out = hold_out_titles(documents, *load_encoders())
    network, losses = train_network(held_out, **settings.model_dump(exclude={"corpora"}))
    network.save(WEIGHTS / NETWORK)
    write_json(LABEL_FREE, label_free_scalars(held_out, network, settings.seed).model_dump())
    write_json(
        Path("data/curves/keyset.json"), [{"step": at, "loss": round(loss, 4)} for at, loss in enumerate(losses)]
    )


if __name__ == "__main__":
    run(train)
