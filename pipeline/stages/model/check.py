"""`make check`: train `fast`'s first network from the working tree, and score it beside the shipped one."""

import pandas as pd

from keyset.model.measuring import f1_at
from keyset.model.training.tuning import tuned_terms
from keyset.scoring.f1 import CUTOFFS
from keyset.storage import read_json
from stages import params
from stages.model.common import dictionary, train_settings
from stages.model.held import held_out
from stages.model.train import trained
from stages.model.tune import TuneSettings, development
from stages.run import REPORTS, run


def check() -> None:
    model = params.section("tune", TuneSettings).models["fast"]
    settings = train_settings(model.networks[0])
    corpora = {name: held_out(name, dictionary(settings.vectors, "en")) for name in model.corpora}
    developed = development(corpora, [trained(settings)[0]])
    terms = tuned_terms(developed)
    columns = [f"f1@{k}" for k in CUTOFFS]
    scores = {name: f1_at(each, terms).mean(axis=1) for name, each in developed.items()}
    now = pd.DataFrame(scores, index=columns).T
    reported = pd.DataFrame(read_json(REPORTS / "model-metrics.json")["development"]["fast"]).T
    table = pd.concat({"now": now, "change from the report": now - reported}, axis=1)
    table.loc["mean"] = table.mean()
    print(f"fast on the development splits\n{table.to_string(float_format='{:.1f}'.format)}")


if __name__ == "__main__":
    run(check)
