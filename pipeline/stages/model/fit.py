"""Stage: the scalars of `keyset` and `fast`, from development labels."""

from keyset.model.learning.variants import choose_model, choose_model_and_search
from keyset.model.v1.weights import FORMAT_VERSION, SCALARS
from keyset.storage import read_json, write_json
from stages import params
from stages.model.ablate import variant_scores
from stages.model.common import LABEL_FREE, VARIANTS, WEIGHTS, FitSettings, labelled, load_encoders
from stages.run import SCORES, run


def fit() -> None:
    settings = params.section("fit", FitSettings)
    static, encoder = load_encoders()
    corpora = {corpus: labelled(corpus, "dev", static, encoder) for corpus in settings.corpora}
    chosen = choose_model_and_search(list(corpora.values()), settings.least_gain, settings.seed)
    variants = {name: scalars.model_dump() for name, scalars in chosen.items()} | {"no labels": read_json(LABEL_FREE)}
    fast = choose_model([labelled(corpus, "dev", static, None) for corpus in settings.corpora], settings.least_gain)
    write_json(
        WEIGHTS / SCALARS,
        {"format_version": FORMAT_VERSION, "keyset": variants["shipped"], "fast": fast["shipped"].model_dump()},
    )
    write_json(VARIANTS, variants)
    write_json(SCORES / "variants-dev.json", variant_scores(corpora))


if __name__ == "__main__":
    run(fit)
