"""Stage: train the set function as published."""

from keyset.encoders.transformer import best_device
from keyset.setmatch.set_training import SetTrainingSettings, train_set_function
from stages import params
from stages.experiments.files import function_path
from stages.experiments.samples import MAIN_PIPELINE
from stages.run import run
from stages.setmatch.files import TrainingTextSettings, checkpoint_path


def train() -> None:
    texts = params.section("literal_texts", TrainingTextSettings).texts(MAIN_PIPELINE)
    settings = params.section("literal_function", SetTrainingSettings)
    function, _ = train_set_function(texts, settings, device=best_device(), checkpoint=checkpoint_path("literal"))
    function.save(function_path("literal"))


if __name__ == "__main__":
    run(train)
