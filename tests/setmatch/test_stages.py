"""Both pipelines' stages, run in order on three texts with a tiny encoder."""

import shutil

import pytest
from ruamel.yaml import YAML

from keyset import Extractor, KeysetError
from keyset.setmatch.agent_training import AgentTrainingSettings
from keyset.setmatch.pooled_training import PooledTrainingSettings
from keyset.setmatch.set_training import SetTrainingSettings
from keyset.tables import DOCUMENTS, read_predictions
from keyset.text.porter import porter
from stages import candidates, params, profile
from stages.experiments import agents, baselines, correlations, literal_function, report, selection, set_functions
from stages.experiments import prune as sample_prune
from stages.experiments import strategies as sample_strategies
from stages.experiments.runs import AgentsSettings
from stages.run import RAW, benchmark_path, documents_path, predictions_path
from stages.setmatch import extract, propose, prune, prune_training, ship, train_agent, train_set_function
from stages.setmatch.files import AGENT, TrainingTextSettings, curve_path

HELD_OUT = " It is held out."


def write_params(folder, settings):
    folder.mkdir(exist_ok=True)
    YAML().dump(settings, folder / "params.yaml")


@pytest.fixture
def project(tmp_path, monkeypatch, labelled):
    monkeypatch.chdir(tmp_path)
    rows = [
        {"split": split, "id": str(at), "text": text + ending, "stems": "", "gold": list(map(porter, gold))}
        for split, ending in (("train", ""), ("dev", ""), ("test", HELD_OUT))
        for at, (text, gold) in enumerate(labelled.items())
    ]
    for corpus in ("inspec", "duc2001", "semeval2010", "kpcrowd"):
        DOCUMENTS.write(documents_path(corpus), rows)
        DOCUMENTS.write(benchmark_path(corpus), rows[-3:])
    return tmp_path


@pytest.fixture
def with_profile(root, project):
    def merged(name):
        shutil.copy(root / "params.yaml", project)
        shutil.copytree(root / "profiles", project / "profiles", dirs_exist_ok=True)
        if name:
            profile.profile(name)
        return params.load(project / "params.yaml")

    return merged


def test_training_never_sees_a_test_text_or_a_repeat(project, texts):
    assert sorted(TrainingTextSettings(corpora=["inspec", "kpcrowd"]).texts()) == sorted(texts)
    assert len(TrainingTextSettings(corpora=["inspec"], per_corpus=2).texts()) == 2
    with pytest.raises(KeysetError, match="splits"):
        TrainingTextSettings.parse({"corpora": ["inspec"], "splits": ["test"]}, where="Texts")


def test_a_benchmark_has_one_union_or_none():
    unions = propose.UnionSettings(benchmarks={"b1-512": ["news"], "b2-512": ["news", "papers"]})
    assert (unions.union_for("papers"), unions.union_for("mine")) == ("a1+b2-512", None)
    with pytest.raises(KeysetError, match="more than once"):
        unions.union_for("news")


def test_an_unknown_kind_of_set_function_is_explained():
    with pytest.raises(KeysetError, match="kind must be pooled or text"):
        train_set_function.function_settings({"kind": "summed"})


@pytest.mark.parametrize(("name", "strategy"), [("", None), ("literal", "a1+b2-whole")])
def test_the_stages_predict_what_the_extractor_does(project, with_profile, tiny_bert, texts, name, strategy):
    settings = with_profile(name)
    settings["benchmarks"] = {"inspec": settings["benchmarks"]["inspec"]}
    settings["prune"]["encoder"] = tiny_bert
    settings["train_agent"] |= {"subset": 5, "epochs": 2}
    if name:
        settings["train_set_function"] |= {"encoder": tiny_bert, "latent_dimensions": 8, "negative": "a1-12"}
    write_params(project, settings)
    with pytest.raises(KeysetError, match="No stage makes the candidates"):
        prune.prune()
    propose.propose("b2-whole") if name else candidates.candidates("a1", "512")
    for stage in (prune_training.prune_training, prune.prune, train_set_function.train, train_agent.train):
        stage()
    extract.extract()
    ship.ship(str(AGENT), "shipped")
    extractor = Extractor("setmatch", model="shipped", candidates=strategy)
    expected = extractor.extract([text + HELD_OUT for text in texts], top=15)
    assert list(read_predictions(predictions_path("setmatch", "inspec")).values()) == expected
    assert min(map(len, expected)) > 10
    assert curve_path("agent").read_text().startswith("step,epoch,loss,reward,teacher_reward\n1,1,")


@pytest.mark.parametrize(("name", "run"), [("", "working"), ("literal", "step-1")])
def test_the_walk_starts_at_the_literal_profile_and_ends_at_the_default(root, with_profile, name, run):
    main, ours = with_profile(name), params.load(root / "experiments/params.yaml")
    step = AgentsSettings(**ours["agents"]).runs()[run]
    assert AgentTrainingSettings(**step.agent) == AgentTrainingSettings(**main["train_agent"])
    pools = ours["pools"]["training"][step.training]
    assert TrainingTextSettings(**pools["texts"]) == TrainingTextSettings(**main["setmatch_texts"])
    main["prune"].pop("strategy", None)
    assert ours["pruner"] | pools["prune"] == {"keep": 30} | main["prune"]
    assert train_set_function.function_settings(main["train_set_function"]) == (
        SetTrainingSettings(**ours["literal_function"])
        if name
        else PooledTrainingSettings(**ours["set_functions"]["common"])
    )


def test_the_experiments_end_in_a_report_with_every_table(project, root, tiny_bert, monkeypatch):
    settings = params.load(root / "experiments/params.yaml")
    for baseline in settings["baselines"].values():
        baseline["settings"] |= {} if baseline["method"] in ("embedrank", "keygames") else {"model": tiny_bert}
    settings["strategies"]["names"] = ["a1-512", "a2-whole"]
    settings["pruner"]["encoder"] = tiny_bert
    settings["pools"]["test"]["unions"]["strategy"] = "a2-whole"
    del settings["pools"]["dev"]["a1+b2-512"]
    settings["literal_function"] |= {"encoder": tiny_bert, "latent_dimensions": 8, "negative": "a1-12"}
    settings["set_functions"]["common"]["epochs"] = 1
    settings["agents"]["walk"][0]["sets"]["agent"] |= {"subset": 6, "epochs": 1}
    settings["agents"]["seeds"] = [0, 1]
    settings["correlations"]["size"] = 5
    write_params(project / "experiments", settings)
    RAW.mkdir()
    (RAW / "jointgl-inspec-test.jsonl").write_text('{"document_id": "0"}\n')
    (RAW / "jointgl-inspec-predictions.txt").write_text("tidal turbines; rotors; tidal turbines; divers\n")
    monkeypatch.chdir(project / "experiments")

    for name in settings["baselines"]:
        baselines.rank_baseline(name)
    for split in settings["pools"]:
        sample_prune.prune(split)
    for stage in (sample_strategies.propose_all, literal_function.train, set_functions.train, agents.train_agents):
        stage()
    for stage in (correlations.correlate, selection.select, report.report):
        stage()

    page = (project / "reports/experiments/README.md").read_text()
    for part in ("Table 2", "Table 3", "Tables 4 and 5", "Figure 5", "Table 6", "Table 7", "| Greedy search"):
        assert part in page
    assert "| 1 | The literal reading |" in page
    assert "| Inspec (3) | DUC2001 (3) | SemEval2010 (3) |" in page
    # One hit among three distinct phrases and four gold ones; with repeats, two among four.
    assert "| Its authors' predictions | 28.6 / 28.6 / 28.6 | 50.0 / 50.0 / 50.0 |" in page
    assert "| `a1-512` | 1.00 / 1.00" in page
    assert "nan" not in page.split()
    assert (project / "reports/experiments/baselines.png").read_bytes().startswith(b"\x89PNG")
