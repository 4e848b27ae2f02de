from keyset.encoders.hub import REVISIONS
from keyset.extractors.keybert import is_cached_whole

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def test_a_model_that_another_method_fetched_in_part_is_not_taken_for_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    snapshot = tmp_path / f"models--{MODEL.replace('/', '--')}/snapshots/{REVISIONS[MODEL]}"
    snapshot.mkdir(parents=True)
    for name in ("config.json", "model.safetensors", "tokenizer.json"):
        (snapshot / name).touch()
    assert not is_cached_whole(MODEL)
    for name in ("modules.json", "tokenizer_config.json"):
        (snapshot / name).touch()
    assert is_cached_whole(MODEL)
