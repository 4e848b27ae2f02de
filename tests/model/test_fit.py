import random
import subprocess
import sys

import pytest

import keyset
from keyset import Extractor, KeysetError

PLACES = "harbour library stadium market museum airport garage bakery".split()
THINGS = ["solar panels", "flood barriers", "electric buses", "wind turbines", "heat pumps", "cycle lanes"]
PEOPLE = "teachers farmers nurses drivers students builders".split()


def labelled(count, seed=0):
    """These labellers want the place, which the shipped weights rank low."""
    chooser, rows = random.Random(seed), []
    for number in range(count):
        (one, two, three, four), place, who = (
            chooser.sample(THINGS, 4),
            chooser.choice(PLACES),
            chooser.sample(PEOPLE, 2),
        )
        text = (
            f"City council funds {one}. The {one} and {two} please local {who[0]}, but {three} worry the {who[1]}. "
            f"Budget talks on {four} went on for {number + 2} hours near the {place}."
        )
        rows.append((text, [place]))
    return [list(column) for column in zip(*rows, strict=True)]


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    return keyset.fit(*labelled(60), output=tmp_path_factory.mktemp("fit") / "tuned", method="fast")


def test_a_fit_learns_the_labellers_taste_and_says_so(fitted, fast):
    assert fitted.after[5] > fitted.before[5] + 10
    assert "Fitting helped" in fitted.verdict
    texts, golds = labelled(20, seed=1)
    tuned = Extractor("fast", weights=fitted.output)
    before, after = ([found[0].text for found in each.extract(texts)] for each in (fast, tuned))
    assert [[each] for each in after] == golds != [[each] for each in before]
    assert sum(file.stat().st_size for file in fitted.output.iterdir()) < 1_000_000


def test_a_fit_for_fast_says_so_to_keyset_and_leaves_other_languages_alone(fitted, fast):
    with pytest.raises(KeysetError, match="fitted for the method fast"):
        Extractor(weights=fitted.output)
    french = "Les tempêtes hivernales aggravent le recul des falaises et menacent les dunes."
    assert Extractor("fast", weights=fitted.output).extract(french) == fast.extract(french)


def test_labels_that_teach_nothing_leave_the_weights_as_shipped(tmp_path, fast):
    texts = [f"The {thing} near the {place}" for thing in THINGS for place in PLACES[:4]]
    result = keyset.fit(texts, [[" ".join(text.split()[1:3])] for text in texts], tmp_path, "fast")
    assert "did not help" in result.verdict
    assert "too few" in result.verdict
    assert Extractor("fast", weights=tmp_path).extract(texts) == fast.extract(texts)


@pytest.mark.parametrize(
    ("texts", "phrases", "message"),
    [
        (*labelled(5), "too few"),
        (labelled(1)[0] * 30, labelled(1)[1] * 30, "1 different"),
        (labelled(30)[0], labelled(29)[1], "30 texts, but 29"),
        (labelled(30)[0], ["harbour; market"] * 30, "list of strings"),
        (labelled(30)[0], [["quantum physics"]] * 30, "None of the keyphrases"),
    ],
)
def test_bad_labels_are_refused_and_write_nothing(tmp_path, texts, phrases, message):
    with pytest.raises(KeysetError, match=message):
        keyset.fit(texts, phrases, tmp_path / "tuned", "fast")
    assert not list(tmp_path.iterdir())


def test_nothing_is_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(KeysetError, match="replaces nothing"):
        keyset.fit(*labelled(30), output=tmp_path, method="fast")
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_the_command_fits_both_methods_without_torch(tmp_path):
    texts, golds = labelled(25)
    rows = (f'"{text}","{gold[0]}, city council"\n' for text, gold in zip(texts, golds, strict=True))
    (tmp_path / "labels.csv").write_text("text,keywords\n" + "".join(rows))
    program = (
        "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules)); "
        "from keyset.cli.app import main; main()"
    )
    command = [sys.executable, "-c", program]
    printed = subprocess.check_output(
        [*command, "fit", "labels.csv", "--separator", ",", "--output", "out"], cwd=tmp_path, text=True
    )
    assert "keyset on 25 documents" in printed
    assert printed.endswith("False\n")
    for method in ("keyset", "fast"):
        assert Extractor(method, weights=tmp_path / "out").extract(texts) != Extractor(method).extract(texts)
