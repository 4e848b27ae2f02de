"""What every registered method promises."""

import pickle

import numpy as np
import pytest

from keyset import Extractor, KeysetError
from keyset.extractors.registry import METHODS
from keyset.text.porter import porter

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SOLAR = (
    "Solar panels are getting cheaper. A solar panel on a warehouse roof feeds the power grid, "
    "and grid operators expect battery storage to smooth the evening peak."
)
FLOOD = "Heavy rain caused a flash flood in the\nriver valley. Rescue teams moved farm animals to higher ground."
TEXTS = [SOLAR, "", FLOOD, " \n", "And then it was all of them.", "?!", "Inflation"]


@pytest.fixture(scope="module", params=METHODS)
def options(request):
    method = request.param
    return {"method": method} | ({"model": MINILM} if method in ("jointgl", "mderank") else {})


@pytest.fixture(scope="module")
def extractor(options):
    return Extractor(**options)


def test_one_ranked_list_for_each_text(extractor):
    results = extractor.extract(TEXTS, top=4)
    assert len(results) == len(TEXTS)
    assert [len(results[at]) for at in (0, 1, 2, 3, 5)] == [4, 0, 4, 0, 0]
    for text, phrases in zip(TEXTS, results, strict=True):
        scores = [phrase.score for phrase in phrases]
        assert scores == sorted(scores, reverse=True)
        for phrase in phrases:
            assert all(" ".join(text[start:end].split()) == phrase.text for start, end in phrase.spans)


def test_one_phrase_for_each_stem(extractor):
    stems = [porter(phrase.text) for phrase in extractor.extract([SOLAR], top=50)[0]]
    assert len(stems) == len(set(stems)) > 4


def test_the_same_on_each_run(extractor):
    assert extractor.extract(TEXTS) == extractor.extract(TEXTS)


def test_no_texts_and_no_candidates(extractor):
    assert extractor.extract([]) == []
    assert extractor.extract(["?!", "..."]) == [[], []]


def test_blocked_phrases_make_room_for_others(options):
    phrases = Extractor(**options, block=["Solar Panel", "storage"]).extract([SOLAR], top=4)[0]
    assert len(phrases) == 4
    assert not any(word in porter(phrase.text) for phrase in phrases for word in ("solar panel", "storag"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Extractor("textrank"), "no method 'textrank'"),
        (lambda: Extractor("tfidf", colour="red"), "colour: no such setting"),
        (lambda: Extractor(device="tpu"), "cpu or cuda"),
        (lambda: Extractor("tfidf").extract([SOLAR], top=0), "at least 1"),
        (lambda: Extractor("tfidf").extract([SOLAR], top=2.5), "whole number"),
        (lambda: Extractor("tfidf", threads=-1), "threads must be"),
        (lambda: Extractor("tfidf", max_word=1), "choose from max_words"),
        (lambda: Extractor("tfidf", block="solar"), "no file 'solar'.*in a list"),
        (lambda: Extractor("tfidf", block=[7]), r"block\[0\] is int"),
        (lambda: Extractor("tfidf").extract([SOLAR, 7]), r"texts\[1\] is int"),
        (lambda: Extractor("tfidf").extract(None), "not NoneType"),
        (lambda: Extractor("tfidf").extract({"id": SOLAR}), "not dict"),
        (lambda: Extractor("tfidf").extract(np.array([[SOLAR]])), "one column"),
        (lambda: Extractor("tfidf").extract(["a" * 5_000_001]), "the limit is 5,000,000"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(KeysetError, match=message):
        call()


def test_a_missing_text_has_no_phrases():
    results = Extractor("tfidf").extract(np.array([None, float("nan"), "Inflation"], dtype=object))
    assert [[phrase.text for phrase in phrases] for phrases in results] == [[], [], ["Inflation"]]


def test_a_pickled_extractor_keeps_its_settings_and_its_block_list(tmp_path):
    (block := tmp_path / "block.txt").write_text("solar panels\n")
    extractor = Extractor("fast", names=True, block=block)
    block.unlink()
    copy = pickle.loads(pickle.dumps(extractor))
    assert copy.settings.names
    assert copy.extract(SOLAR) == extractor.extract(SOLAR) != Extractor("fast", names=True).extract(SOLAR)
