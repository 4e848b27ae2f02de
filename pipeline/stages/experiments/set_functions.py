"""Stage: train one variant of the set function."""

from keyset.encoders.transformer import best_device
from keyset.setmatch.set_training import SetTrainingSettings, train_set_function
from stages import params
from stages.experiments.samples import MAIN_PIPELINE
from stages.run import MODELS, run
from stages.setmatch.files import checkpoint_path, training_texts, write_curve


def variant_settings(variant: str) -> SetTrainingSettings:
    section = params.load()["set_functions"]
    values = section["common"] | section["variants"][variant]
    return SetTrainingSettings.parse(values, where=f"params.yaml, set_functions.variants.{variant}")


def train(variant: str) -> None:
    texts, settings = training_texts(MAIN_PIPELINE), variant_settings(variant)
    function, curve = train_set_function(texts, settings, device=best_device(), checkpoint=checkpoint_path(variant))
    function.save(MODELS / variant)
    write_curve(variant, curve)


if __name__ == "__main__":
    run(train)
