"""Both pipelines' stages, run in order on three texts with a tiny encoder."""

import pytest
from ruamel.yaml import YAML

from keyset import Extractor, KeysetError
from keyset.tables import DOCUMENTS, read_predictions
from keyset.text.porter import porter
from stages import params
from stages.experiments import accuracy, agents, baselines, correlations, report, selection, set_functions
from stages.experiments import prune as sample_prune
from stages.experiments import strategies as sample_strategies
from stages.run import documents_path, predictions_path
from stages.setmatch import extract, propose, prune, train_agent, train_set_function
from stages.setmatch.files import AGENT, curve_path, training_texts


def write_params(folder, settings):
    folder.mkdir(exist_ok=True)
    YAML().dump(settings, folder / "params.yaml")


@pytest.fixture
def project(tmp_path, monkeypatch, labelled):
    monkeypatch.chdir(tmp_path)
    rows = [
        {"split": split, "id": str(at), "text": text + ending, "stems": "", "gold": list(map(porter, gold))}
        for split, ending in (("dev", ""), ("test", " It is held out."))
        for at, (text, gold) in enumerate(labelled.items())
    ]
    for corpus in ("inspec", "duc2001", "semeval2010", "kpcrowd"):
        DOCUMENTS.write(documents_path(corpus), rows)
    return tmp_path


def test_training_never_sees_a_test_text_or_a_repeat(project, texts):
    write_params(project, {"setmatch_texts": {"corpora": ["inspec", "kpcrowd"]}})
    assert sorted(training_texts()) == sorted(texts)


def test_a_benchmark_needs_exactly_one_union():
    with pytest.raises(KeysetError, match="exactly once"):
        propose.UnionSettings(benchmarks={"b1-512": []}).union_for("news")


def test_the_stages_predict_what_the_extractor_does_with_their_model(project, tiny_bert, texts):
    write_params(
        project,
        {
            "benchmarks": ["inspec"],
            "proposers": {},
            "setmatch_unions": {"benchmarks": {"b2-whole": ["inspec"]}},
            "setmatch_texts": {"corpora": ["kpcrowd"]},
            "prune": {"encoder": tiny_bert, "training_strategy": "a1-512", "training_documents": None},
            "train_set_function": {"encoder": tiny_bert, "latent_dimensions": 8, "negative": "a1-12", "epochs": 1},
            "train_agent": {"subset": 5, "epochs": 2},
        },
    )
    propose.propose("b2-whole")
    for stage in (prune.prune, train_set_function.train, train_agent.train, extract.extract):
        stage()
    extractor = Extractor("setmatch", model=AGENT, candidates="a1+b2-whole")
    expected = extractor.extract([f"{text} It is held out." for text in texts], top=15)
    assert list(read_predictions(predictions_path("setmatch", "inspec")).values()) == expected
    assert [len(each) for each in expected] == [15, 15, 15]
    assert curve_path("agent").read_text().startswith("step,epoch,loss,reward,teacher_reward\n1,1,")


def test_the_experiments_end_in_a_report_with_every_table(project, root, tiny_bert, monkeypatch):
    settings = params.load(root / "experiments/params.yaml")
    for name, baseline in settings["baselines"].items():
        baseline["settings"] |= {} if name == "embedrank" else {"model": tiny_bert}
    settings["strategies"]["names"] = ["a1-512", "a2-whole"]
    settings["prune"] |= {"encoder": tiny_bert, "unions": dict.fromkeys(settings["prune"]["unions"], "a1-whole")}
    settings["set_functions"]["common"] |= {"encoder": tiny_bert, "latent_dimensions": 8}
    for variant in settings["set_functions"]["variants"].values():
        variant["negative"] = "a1-12"
    settings["agents"]["common"] |= {"subset": 5, "epochs": 1}
    settings["agents"]["seeds"] = [0, 1]
    settings["correlations"]["size"] = 5
    write_params(project / "experiments", settings)
    monkeypatch.chdir(project / "experiments")

    for name in settings["baselines"]:
        baselines.rank_baseline(name)
    for variant in settings["set_functions"]["variants"]:
        set_functions.train(variant)
    sample_strategies.propose_all()
    sample_prune.prune()
    for stage in (agents.train_agents, accuracy.label, correlations.correlate, selection.select, report.report):
        stage()

    page = (project / "reports/experiments/README.md").read_text()
    for part in ("Table 2", "Table 3", "Tables 4 and 5", "Figure 5", "Table 6", "Table 7", "Greedy search |"):
        assert part in page
    assert "### Inspec, 3 documents" in page
    assert "| `a1-512` | 1.00 / 1.00" in page
    assert "nan" not in page.split()
    assert (project / "reports/experiments/baselines.png").read_bytes().startswith(b"\x89PNG")
