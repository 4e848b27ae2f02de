import json
import shutil

import numpy as np
import onnx
import pytest

from keyset import Extractor, KeysetError
from keyset.encoders.hub import REVISIONS, model_file
from keyset.encoders.onnx import MINILM
from keyset.model.network_files import load_network, save_network
from keyset.model.weights import MANIFEST, SHIPPED

TEXT = "Solar panels on a warehouse roof feed the power grid."


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "weights", ignore=shutil.ignore_patterns("vectors-*"))


def test_the_weights_are_small_and_name_their_encoder():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 20_000_000
    for model in json.loads((SHIPPED / MANIFEST).read_text())["models"].values():
        assert model["revision"] == REVISIONS[model["encoder"]]


def test_a_path_is_taken(folder, fast):
    assert Extractor("fast", weights=folder).extract(TEXT) == fast.extract(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"shared"', '"shard"', "shard: no such setting"),
        ('"format_version": 2', '"format_version": 99', "later release"),
        ('"least_gain": ', '"least_gain": NaN, "by_rank": ', "finite"),
        ('"layers": null', '"layers": 2.2', "multiple of 0.5"),
        ('"models"', "", "does not hold keyset's weights"),
    ],
)
def test_a_damaged_manifest_is_refused(folder, old, new, message):
    (folder / MANIFEST).write_text((folder / MANIFEST).read_text().replace(old, new))
    with pytest.raises(KeysetError, match=message):
        Extractor("fast", weights=folder)


def test_a_damaged_network_is_refused(folder):
    network = load_network(folder / "fast.safetensors")
    save_network(network | {"linear": network["linear"] * np.nan}, folder / "fast.safetensors")
    with pytest.raises(KeysetError, match="linear holds values that are not numbers"):
        Extractor("fast", weights=folder)
    save_network({name.replace("linear", "liner"): each for name, each in network.items()}, folder / "fast.safetensors")
    with pytest.raises(KeysetError, match="missing or misshapen"):
        Extractor("fast", weights=folder).extract(TEXT)


@pytest.mark.parametrize("method", ["keyset", "fast"])
def test_another_encoder_is_refused_by_name(method):
    with pytest.raises(KeysetError, match="the encoder that these weights were made for"):
        Extractor(method, model="Xenova/all-MiniLM-L12-v2")


def test_another_encoder_of_the_same_shape_is_refused_in_a_folder(tmp_path):
    shutil.copy(model_file(MINILM, "tokenizer.json"), tmp_path)
    model = onnx.load(model_file(MINILM, "onnx/model.onnx"))
    bias = next(each for each in model.graph.initializer if each.name == "embeddings.LayerNorm.bias")
    bias.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(bias) + 0.3, bias.name))
    onnx.save(model, tmp_path / "model.onnx")
    with pytest.raises(KeysetError, match="the encoder that these weights were made for"):
        Extractor(model=tmp_path)
