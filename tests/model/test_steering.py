from itertools import combinations

import pytest

from keyset import Extractor, KeysetError

PUMPS = (
    "Heat pumps are replacing gas boilers. A heat-pump grant cut the cost of living for children, and the IT team "
    "says that it is the state of the art. Heat pump installers expect cold weather."
)


def texts(extractor, text, top=10):
    return [phrase.text for phrase in extractor.extract([text], top)[0]]


def test_auto_gives_the_start_of_the_list_and_more_to_a_longer_text(fast, sample):
    short, long = "Storm closes schools in the north", "\n\n".join(row["text"] for row in sample[:6])
    sizes = [len(texts(fast, text, "auto")) for text in (short, long)]
    assert 1 <= sizes[0] < sizes[1] <= 15
    assert texts(fast, long, "auto") == texts(fast, long, sizes[1])


def test_a_vocabulary_restricts_in_any_case_or_number_and_adds_what_the_model_would_not_propose():
    terms = ["HEAT PUMP", "gas boiler", "child", "state-of-the-art", "replacing", "wind farm", "IT"]
    found = {each.text: each for each in Extractor("fast", vocabulary=terms).extract(PUMPS)[0]}
    assert found.keys() == {"Heat pumps", "gas boilers", "children", "state of the art", "replacing", "IT"}
    assert len(found["IT"].spans) == 1
    assert Extractor("fast", vocabulary=terms).extract(["Nothing listed is here.", PUMPS])[0] == []


def test_a_long_vocabulary_from_a_file(tmp_path):
    (file := tmp_path / "terms.txt").write_text("".join(f"term {number}\n" for number in range(20_000)) + "gas boiler")
    assert texts(Extractor("fast", vocabulary=file), PUMPS + " See term 19999.") in (
        ["gas boilers", "term 19999"],
        ["term 19999", "gas boilers"],
    )


@pytest.mark.parametrize("most", [1, 2])
def test_max_words(sample, most):
    found = Extractor("fast", max_words=most).extract([row["text"] for row in sample], 5)
    assert {len(phrase.text.split()) for phrases in found for phrase in phrases} == set(range(1, most + 1))
    assert min(map(len, found)) == 5


def test_diversity_lowers_the_words_that_phrases_share(sample):
    def shared(diversity):
        found = Extractor("fast", diversity=diversity).extract([row["text"] for row in sample], 6)
        pairs = (pair for phrases in found for pair in combinations(phrases, 2))
        return sum(bool({*one.text.lower().split()} & {*other.text.lower().split()}) for one, other in pairs)

    assert shared(0) > shared(0.3) >= shared(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Extractor("fast", diversity=1.5), "less than or equal to 1"),
        (lambda: Extractor("fast", max_words=0), "greater than 0"),
        (lambda: Extractor("fast", vocabulary=[" "]), "no terms"),
        (lambda: Extractor("fast", vocabulary="heat pump"), "no file 'heat pump'"),
        (lambda: Extractor("tfidf", vocabulary=["heat pump"]), "vocabulary: no such setting"),
        (lambda: Extractor("tfidf").extract(PUMPS, top="auto"), "keyset or fast"),
        (lambda: Extractor("tfidf").extract(PUMPS, top="many"), "whole number"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(KeysetError, match=message):
        call()
