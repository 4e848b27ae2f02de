"""Find a model's files, in a folder or on Hugging Face."""

from pathlib import Path

from keyset.errors import KeysetError

# A model that a default or a published figure rests on is pinned. Any other is read from its main branch.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "google/flan-t5-small": "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
}


def model_file(model: str, name: str) -> Path:
    """The file `name` of a model. The cache is tried first, so a model that was fetched once needs no network."""
    if Path(model).is_dir():
        for path in (Path(model) / name, Path(model) / Path(name).name):
            if path.is_file():
                return path
        raise KeysetError(f"The model folder {model} has no {name}.")

    from huggingface_hub.constants import HF_HUB_CACHE

    # The cache's documented layout. The hub's own look-up imports its HTTP client, which is a fifth of a short run.
    revision = REVISIONS.get(model)
    snapshots = Path(HF_HUB_CACHE, f"models--{model.replace('/', '--')}", "snapshots")
    if revision and (pinned := snapshots / revision / name).is_file():
        return pinned

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, name, revision=revision)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name, revision=revision))
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        raise KeysetError(
            f"{model} is not a folder, and its {name} could not be fetched from Hugging Face ({type(error).__name__}). "
            "Check the name and the network, or pass a folder that holds the model with --model."
        ) from error
