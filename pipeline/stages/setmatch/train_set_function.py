"""Stage: train SetMatch's set function."""

from keyset.encoders.transformer import best_device
from keyset.setmatch.set_training import SetTrainingSettings, train_set_function
from stages import params
from stages.run import run
from stages.setmatch.files import SET_FUNCTION, checkpoint_path, training_texts, write_curve


def train() -> None:
    settings = params.section("train_set_function", SetTrainingSettings)
    checkpoint = checkpoint_path("set-function")
    function, curve = train_set_function(training_texts(), settings, device=best_device(), checkpoint=checkpoint)
    function.save(SET_FUNCTION)
    write_curve("set-function", curve)


if __name__ == "__main__":
    run(train)
