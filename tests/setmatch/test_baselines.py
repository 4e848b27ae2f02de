import numpy as np
import pytest
import torch

from keyset import Extractor
from keyset.encoders.onnx import OnnxEncoder, unit
from keyset.extractors.mderank import masked
from keyset.text.frequency import zipf

TEXT = "The drought and the wheat harvest."


def scores(method, text=TEXT, **settings):
    return {each.text: each.score for each in Extractor(method, **settings).extract(text)[0]}


def test_embedrank_compares_a_phrase_with_the_content_words():
    phrase, document = OnnxEncoder().embed(["drought", "drought wheat harvest"])
    assert scores("embedrank")["drought"] == pytest.approx(phrase @ document, abs=1e-5)


def test_sifrank_weighs_words_by_their_rarity(tiny_bert, encoder):
    words = TEXT.replace(".", " .").split()
    weights = np.array([[2.7e-4 / (2.7e-4 + 10 ** zipf(word) / 1e9)] for word in words])
    vectors = encoder.read(words).words * weights
    cosine = unit(vectors[4:6].sum(axis=0)) @ unit(vectors[[1, 4, 5]].sum(axis=0))
    assert scores("sifrank", model=tiny_bert)["wheat harvest"] == pytest.approx((1 + cosine) / 2, abs=1e-5)


def test_sifrank_plus_favours_early_phrases(tiny_bert):
    plain, plus = scores("sifrank", model=tiny_bert), scores("sifrank-plus", model=tiny_bert)
    weights = np.exp([1 / 4.4, 1 / 5.4])
    assert [plus[each] / plain[each] for each in ("drought", "wheat harvest")] == pytest.approx(weights / weights.sum())


def test_every_occurrence_is_masked_piece_for_piece():
    assert masked([1, 2, 3, 1, 2, 1], [1, 2], 0) == [0, 0, 3, 0, 0, 1]


def test_mderank_scores_how_far_masking_moves_the_document(tiny_bert, encoder):
    with torch.no_grad():
        states = encoder(encoder.pieces([TEXT, "The drought and the [MASK] [MASK]."]))
    cosine = torch.cosine_similarity(*(each.amax(dim=0) for each in states), dim=0).item()
    assert scores("mderank", model=tiny_bert)["wheat harvest"] == pytest.approx(1 - cosine, abs=1e-5)
    assert list(scores("mderank", model=tiny_bert, window=3)) == ["drought"]
