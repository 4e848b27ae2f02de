import shutil
from itertools import pairwise

import numpy as np
import onnx
import pytest

from keyset import KeysetError
from keyset.encoders.hub import model_file
from keyset.encoders.lower_layers import lower_layers
from keyset.encoders.onnx import MINILM, OnnxEncoder, unit
from keyset.model import states
from keyset.model.scorer import Scorer
from keyset.model.weights import SHIPPED, find_model
from keyset.text.languages import ENGLISH, language

LAYERS = 2.5


@pytest.fixture(scope="module")
def path():
    return model_file(MINILM, "onnx/model.onnx")


@pytest.fixture(scope="module")
def quantized():
    return OnnxEncoder(layers=LAYERS)


@pytest.fixture(scope="module")
def exact():
    return OnnxEncoder(layers=LAYERS, full_precision=True)


@pytest.fixture(scope="module")
def windows(quantized, sample):
    return [pieces[:30] for pieces in quantized.pieces([each["text"] for each in sample[:4]])]


@pytest.fixture(scope="module")
def tokens_of():
    scorer = Scorer(*find_model(SHIPPED, "fast"))
    return lambda *texts: scorer.read(texts, language(ENGLISH)).tokens


def test_all_six_layers_in_full_precision_are_the_exported_encoder(windows):
    ours = OnnxEncoder(layers=6, full_precision=True).states(windows)
    np.testing.assert_allclose(ours, OnnxEncoder().states(windows), atol=1e-4)


def test_half_a_layer_ends_at_its_attention(tmp_path, path, windows):
    model = onnx.load(path)
    last = next(node for node in model.graph.node if "encoder.layer.1.attention.output.LayerNorm.bias" in node.input)
    model.graph.output[0].name = last.output[0]
    onnx.save(model, tmp_path / "model.onnx")
    shutil.copy(model_file(MINILM, "tokenizer.json"), tmp_path)
    ours = OnnxEncoder(layers=1.5, full_precision=True).states(windows)
    np.testing.assert_allclose(ours, OnnxEncoder(str(tmp_path)).states(windows), atol=1e-4)


def test_rounded_states_stay_close(quantized, exact, windows):
    cosines = (unit(np.array(quantized.states(windows))) * unit(np.array(exact.states(windows)))).sum(axis=-1)
    assert 0.98 < cosines.min() < 0.9999


def test_windows_of_one_length_do_not_share_a_scale(quantized, windows):
    np.testing.assert_array_equal(quantized.states(windows), [quantized.states([each])[0] for each in windows])


def test_no_pair_of_products_overflows_16_bits(path):
    model = onnx.load_from_string(lower_layers(path, 1, quantized=True)[0])
    matrices = [each for each in map(onnx.numpy_helper.to_array, model.graph.initializer) if each.dtype == np.int8]
    assert len(matrices) == 6
    assert 2 * 255 * max(np.abs(each.astype(int)).max() for each in matrices) < 2**15


def test_the_graph_for_cuda_is_valid_and_has_no_8_bit_product(path):
    model = onnx.load_from_string(lower_layers(path, 1, quantized=False)[0])
    onnx.checker.check_model(model)
    assert {node.op_type for node in model.graph.node if node.domain} == {"Gelu"}


@pytest.mark.parametrize("damage", [lambda start: start, lambda _: b"", lambda _: b"<html>Not found</html>"])
def test_a_damaged_model_is_refused(tmp_path, path, damage):
    shutil.copy(model_file(MINILM, "tokenizer.json"), tmp_path)
    with path.open("rb") as file:
        (tmp_path / "model.onnx").write_bytes(damage(file.read(100_000)))
    with pytest.raises(KeysetError, match="could not be loaded as an ONNX model"):
        OnnxEncoder(str(tmp_path), layers=1)


def test_more_layers_than_the_model_has_are_refused():
    with pytest.raises(KeysetError, match=r"not a BERT with encoder\.layer\.6"):
        OnnxEncoder(layers=7)


def test_the_probe_is_not_rounded(quantized, exact):
    np.testing.assert_array_equal(states.probe(quantized), states.probe(exact))


@pytest.mark.parametrize("text", ["solar panels feed the grid", "perovskite panels outlast photovoltaics"])
def test_a_word_is_the_mean_of_its_pieces(tokens_of, quantized, text):
    words = quantized.pieces(text.split())
    rows = quantized.states([[piece for word in words for piece in word]])[0]
    means = [rows[start:stop].mean(axis=0) for start, stop in pairwise(np.cumsum([0, *map(len, words)]))]
    found = states.word_states(tokens_of("", text), quantized)
    np.testing.assert_allclose(found[2:-1], means, atol=1e-5)
    assert not found[[0, 1, -1]].any()


def test_a_document_of_several_sections_has_the_same_states_in_any_batch(tokens_of, quantized, sample, monkeypatch):
    monkeypatch.setattr(states, "_SECTION", 20)
    alone = states.word_states(tokens_of(sample[0]["text"]), quantized)
    together = states.word_states(tokens_of("Solar panels", sample[0]["text"]), quantized)
    assert alone[1:-1].any(axis=1).all()
    np.testing.assert_array_equal(together[3:], alone)


def test_closeness_is_to_a_tokens_own_document(tokens_of):
    tokens = tokens_of("solar panels", "wind farms")
    rows = np.array([[0, 0], [2, 0], [0, 3], [0, 0], [1, 0], [0, 1], [0, 0]], dtype=np.float32)
    weights = np.array([0, 2, 1, 0, 0, 0, 0], dtype=np.float32)
    np.testing.assert_allclose(states.closeness(rows, weights, tokens), [0, 0.8, 0.6, 0, 0, 0, 0], atol=1e-6)
