import pytest
import torch

from keyset import KeysetError
from keyset.setmatch import set_training
from keyset.setmatch.loop import Schedule, fingerprint, plan_batches, train
from keyset.setmatch.set_function import SiameseSetFunction
from keyset.setmatch.set_training import SetTrainingSettings, train_set_function, triplets


@pytest.fixture
def settings(tiny_bert):
    return SetTrainingSettings(
        encoder=tiny_bert, latent_dimensions=8, negative="a1-12", epochs=3, dropout=0.1, checkpoint_seconds=0
    )


def interrupt(texts, settings, checkpoint, after):
    real, calls = set_training.batch_losses, []

    def failing(*arguments):
        if len(calls) == after:
            raise KeyboardInterrupt
        calls.append(arguments)
        return real(*arguments)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(set_training, "batch_losses", failing)
        train_set_function(texts, settings, checkpoint=checkpoint)


def test_resumed_training_ends_with_the_same_weights(settings, texts, tmp_path, capsys):
    checkpoint = tmp_path / "checkpoint.safetensors"
    straight, straight_curve = train_set_function(texts, settings)
    interrupt(texts, settings, checkpoint, after=3)
    resumed, resumed_curve = train_set_function(texts, settings, checkpoint=checkpoint)
    assert "after step 3" in capsys.readouterr().err
    assert (fingerprint(resumed), resumed_curve) == (fingerprint(straight), straight_curve)
    assert not checkpoint.exists()


@pytest.mark.parametrize(("change", "first_text"), [({"learning_rate": 0.1}, 0), ({"margin": 0.5}, 0), ({}, 1)])
def test_a_checkpoint_of_another_run_is_not_used(settings, texts, tmp_path, capsys, change, first_text):
    checkpoint = tmp_path / "checkpoint.safetensors"
    interrupt(texts, settings, checkpoint, after=1)
    train_set_function(texts[first_text:], settings.model_copy(update=change), checkpoint=checkpoint)
    assert "starts afresh" in capsys.readouterr().err


def test_a_damaged_checkpoint_is_explained(settings, texts, tmp_path):
    (tmp_path / "checkpoint").write_text("half a file")
    with pytest.raises(KeysetError, match="Delete it"):
        train_set_function(texts, settings, checkpoint=tmp_path / "checkpoint")


def test_the_set_function_learns_to_prefer_the_whole_set_and_survives_saving(settings, texts, tmp_path):
    function, curve = train_set_function(texts, settings.model_copy(update={"epochs": 40, "learning_rate": 0.01}))
    function.save(tmp_path)
    loaded = SiameseSetFunction.load(tmp_path)
    assert fingerprint(loaded) == fingerprint(function)
    assert curve[-1]["loss"] < curve[0]["loss"]
    for document, *sets in triplets(texts, "a1-whole", "a1-12"):
        whole, truncated = loaded.match(loaded.read_document(document), sets)
        assert whole > truncated


def test_texts_too_short_to_truncate_are_refused(settings, texts):
    with pytest.raises(KeysetError, match="same candidates for every training text"):
        train_set_function(texts, settings.model_copy(update={"negative": "a1-512"}))


def test_each_epoch_sees_every_example_in_batches_of_like_length():
    lengths = [5, 90, 7, 80, 41, 40]
    steps = plan_batches(lengths, Schedule(epochs=2))
    for epoch in (1, 2):
        assert sorted(batch for number, batch in steps if number == epoch) == [[0, 2], [3, 1], [5, 4]]
    assert plan_batches(lengths, Schedule(epochs=2, max_steps=4)) == steps[:4]


def test_a_diverging_loss_stops_training():
    model = torch.nn.Linear(1, 1)
    with pytest.raises(KeysetError, match="not finite at step 1"):
        train(model, lambda batch: {"loss": model.weight.sum() / 0}, [1], Schedule(), label="Toy")
