import json

import pytest

LABELLED = """id,text,keyphrases
007,Coral reefs bleach in marine heatwaves.,coral reef;marine heatwave;ocean;climate
unlabelled,Nothing is marked here.,
=2,Night trains return with sleeper carriages.,night trains
"""


@pytest.fixture
def labelled(tmp_path):
    (tmp_path / "gold.csv").write_text(LABELLED)
    return "gold.csv"


def test_predictions_get_the_scores_worked_out_by_hand(keyset, labelled, tmp_path):
    (tmp_path / "a|b.csv").write_text("id,keyphrases\n=2,sleepers\n007,Coral Reefs;coral reef;bleach\n")
    status, out, err = keyset("evaluate", labelled, "--predictions", "a|b.csv", "--format", "json")
    scores = json.loads(out)["a|b.csv"]
    # One hit among two distinct stems against four gold phrases, and then no hit.
    assert (scores["p@5"], scores["r@5"], scores["f1@5"]) == pytest.approx((50 / 2, 25 / 2, 100 / 3 / 2))
    assert (status, err) == (0, "Warning: Left out 1 of the 3 rows of gold.csv: they lack text or keyphrases.\n")
    assert "| a\\|b.csv |   5 | 25.0 | 12.5 | 16.7 |" in keyset("evaluate", labelled, "--predictions", "a|b.csv").out


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])
def test_what_extract_wrote_scores_as_its_method_does(keyset, labelled, name):
    keyset("extract", labelled, "--method", "tfidf", "--top", 15, "--output", name)
    scores = json.loads(
        keyset("evaluate", labelled, "--method", "tfidf", "--predictions", name, "--format", "json").out
    )
    assert scores[name] == scores["tfidf"]
    assert scores[name]["r@15"] >= 25


def test_the_default_method_says_that_it_saw_labels(keyset, labelled):
    out = keyset("evaluate", labelled).out
    assert "| keyset |" in out
    assert "fitted to" in out


def test_a_table_without_labels_is_refused(keyset, tmp_path):
    (tmp_path / "plain.csv").write_text("text\nwords\n")
    status, out, err = keyset("evaluate", "plain.csv", "--method", "tfidf")
    assert (status, out) == (1, "")
    assert "no keyphrases column" in err


def test_a_setting_can_be_for_one_method(keyset, labelled):
    def scores(*options):
        methods = "--method", "fast", "--method", "tfidf"
        return json.loads(keyset("evaluate", labelled, *methods, "--format", "json", *options).out)

    usual, short = scores(), scores("--set", "tfidf.max_words=1")
    assert short["fast"] == usual["fast"]
    assert short["tfidf"]["r@15"] == 0 < usual["tfidf"]["r@15"]


@pytest.mark.parametrize(
    ("ours", "theirs", "options"),
    [
        ("id", "doc_id", ["--id-column", "doc_id"]),
        ("doc_id", "id", ["--id-column", "doc_id"]),
        ("key", "doc_id", ["--id-column", "key", "--predictions-id-column", "doc_id"]),
    ],
)
def test_commas_and_another_name_for_the_ids(keyset, tmp_path, ours, theirs, options):
    (tmp_path / "gold.csv").write_text(f'{ours},text,keywords\na,One.,"wind, sun"\nb,Two.,"rain, snow"\n')
    (tmp_path / "p.csv").write_text(f'{theirs},keywords\nb,"rain,snow"\na,"wind,hail"\n')
    command = "evaluate", "gold.csv", "--predictions", "p.csv", "--format", "json", *options
    assert "pass --separator ','" in keyset(*command).err
    status, out, err = keyset(*command, "--separator", ",")
    assert (status, err, json.loads(out)["p.csv"]["f1@5"]) == (0, "", 75)
