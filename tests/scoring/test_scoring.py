import json

import pytest

from keyset.render.markdown import escape
from keyset.scoring.diversity import diversity
from keyset.scoring.f1 import score
from keyset.scoring.intervals import bootstrap
from keyset.scoring.recall import candidate_recall, present_gold

PREDICTIONS = [["Solar Panels", "solar  panel", "grid"], ["tax"]]
GOLDS = [["solar panel", "roof"], ["tax", "farm", "road", "budget"]]


@pytest.mark.parametrize(
    ("protocol", "precision", "recall", "f1"),
    [("headline", 75, 37.5, 45), ("repeats", 250 / 3, 62.5, 60), ("micro", 200 / 3, 100 / 3, 400 / 9)],
)
def test_worked_example(protocol, precision, recall, f1):
    found = score(PREDICTIONS, GOLDS, protocol)
    assert [found["p@5"], found["r@5"], found["f1@5"]] == pytest.approx([precision, recall, f1])


def test_no_predictions_score_zero():
    assert score([[]], [["tax"]])["f1@10"] == 0


def test_gold_is_not_stemmed_again():
    assert score([["degree"]], [["degre"]])["f1@5"] == 100


@pytest.mark.parametrize(
    ("protocol", "row"),
    [("headline", [29.62, 35.78, 36.58]), ("repeats", [31.77, 39.23, 41.16]), ("micro", [28.29, 35.99, 37.49])],
)
def test_the_reference_rows_of_jointgl(shared, protocol, row):
    mirror = shared / "mirror"
    golds = [json.loads(line)["keyphrases"] for line in (mirror / "jointgl-inspec-test.jsonl").read_text().splitlines()]
    lines = (mirror / "jointgl-inspec-predictions.txt").read_text().splitlines()
    found = score([line.split(";") for line in lines], golds, protocol)
    assert [round(found[f"f1@{k}"], 2) for k in (5, 10, 15)] == row


def test_diversity():
    assert diversity([["ab cd", "ab"]]) == pytest.approx({"duplicate@15": 100 / 3, "editdist@15": 400 / 7})


def test_recall_at_fifty_and_over_all():
    candidates = [[*(f"filler{at}" for at in range(49)), "taxes", "roads"]]
    assert candidate_recall(candidates, [["tax", "road", "farm", "town"]]) == {"r@50": 0.25, "r@m": 0.5, "size": 51}


def test_present_gold_needs_whole_words():
    assert present_gold("Solar panels, taxis.", ["solar panel", "tax"]) == ["solar panel"]


def test_bootstrap_matches_the_normal_interval():
    mean, low, high = bootstrap([0, 1] * 200)
    assert (mean, low, high) == pytest.approx((0.5, 0.451, 0.549), abs=0.006)


def test_markdown_stays_text():
    assert escape("a|b <i>\n[x](y) *z*") == r"a\|b &lt;i&gt; \[x\](y) \*z\*"
