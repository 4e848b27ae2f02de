"""The batch's arrays, which must say the same of a document whatever stands beside it."""

import numpy as np
import pytest

from keyset.model import words
from keyset.model.operations import Operations
from keyset.model.scorer import Scorer
from keyset.model.spans import numbered
from keyset.model.weights import SHIPPED, find_model
from keyset.text.languages import language, plain

ENGLISH = language("en")


def scorer(name="fast"):
    return Scorer(*find_model(SHIPPED, name))


def worths(model, texts, code="en"):
    return model.score(model.read(texts, language(code)), language(code)).worth


@pytest.mark.parametrize(("name", "code"), [("fast", "en"), ("keyset", "en"), ("multilingual", "fr")])
def test_a_worth_is_the_same_to_the_last_bit_in_any_batch(name, code, sample):
    model, texts = scorer(name), [row["text"] for row in sample[:12]]
    alone = np.concatenate([worths(model, [text], code) for text in texts])
    np.testing.assert_array_equal(worths(model, texts, code), alone)


def test_a_product_is_close_to_the_float_one_and_ignores_a_row_s_place():
    random = np.random.default_rng(0)
    row, weights = random.standard_normal(192, "f4"), random.standard_normal((192, 64), "f4") / 14
    product = Operations().product(np.tile(row, (700, 1)), weights)
    assert len(np.unique(product, axis=0)) == 1
    np.testing.assert_allclose(product[0], row @ weights, atol=0.03)


def test_forgetting_words_changes_nothing(monkeypatch, sample):
    texts, model = [row["text"] for row in sample[:6]], scorer()
    expected = [worths(model, [text]) for text in texts]
    monkeypatch.setattr(words, "_WORDS_REMEMBERED", 150)
    forgetful = scorer()
    for text, worth in zip(texts * 2, expected * 2, strict=True):
        np.testing.assert_array_equal(worths(forgetful, [text]), worth)


def test_tokens_know_their_places_among_any_white_space():
    tokens = scorer().read(["  Solar\u3000panels,\u00a0\t 🚀 U.S.-led\u2003" + "x" * 70 + " grids "], ENGLISH).tokens
    found = [tokens.text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert found[1:-1] == ["Solar", "panels", ",", "🚀", "U.S.-led", "x" * 70, "grids"]


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_columns_agree_with_the_answers_for_one_word(code):
    own = language(code)
    texts = "The of Monday don't l' le CNNs policies children real-time Paris Okafor x 42 été".split()
    known = own.profiles(texts, list(map(plain, texts)))
    assert known.keys == list(map(own.key, texts))
    assert known.function.tolist() == list(map(own.is_function_word, texts))
    assert known.name.tolist() == list(map(own.is_name, texts))
    np.testing.assert_allclose(known.zipf, list(map(own.zipf, texts)))


def test_keys_are_numbered_as_they_first_come():
    numbers, first_places = numbered(np.array([9, 4, 9, 1, 4], dtype=np.uint64))
    assert (numbers.tolist(), first_places.tolist()) == ([0, 1, 0, 2, 1], [0, 1, 3])
