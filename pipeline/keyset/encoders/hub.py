"""Find a model's files, in a folder or on Hugging Face."""

from pathlib import Path

from keyset.errors import KeysetError


def model_file(model: str, name: str) -> Path:
    """The file `name` of a model. The cache is tried first, so a model that was fetched once needs no network."""
    if Path(model).is_dir():
        for path in (Path(model) / name, Path(model) / Path(name).name):
            if path.is_file():
                return path
        raise KeysetError(f"The model folder {model} has no {name}.")

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        raise KeysetError(
            f"{model} is not a folder, and its {name} could not be fetched from Hugging Face ({type(error).__name__}). "
            "Check the name and the network, or pass a folder that holds the model with --model."
        ) from error
