"""Stage: static vectors of word pieces, each embedded alone by a sentence encoder."""

from collections import defaultdict

import numpy as np
from pydantic import PositiveInt
from tokenizers import Tokenizer

from keyset.encoders.hub import REVISIONS
from keyset.encoders.onnx import OnnxEncoder, load_tokenizer, unit
from keyset.encoders.static import save_vectors
from keyset.settings import Settings
from stages import params
from stages.run import MODELS, run

_PIECES_AT_ONCE = 256


class DistilSettings(Settings):
    """With `word_lists`, which are wordfreq's codes, only the `pieces` that those languages use most are kept."""

    model: str
    dimensions: PositiveInt
    pieces: PositiveInt | None = None
    word_lists: tuple[str, ...] = ()


def _commonest(tokenizer: Tokenizer, settings: DistilSettings) -> np.ndarray:
    from wordfreq import get_frequency_dict

    uses: defaultdict[int, float] = defaultdict(float)
    for code in settings.word_lists:
        frequencies = get_frequency_dict(code, "small")
        encoded = tokenizer.encode_batch_fast(list(frequencies), add_special_tokens=False)
        for frequency, word in zip(frequencies.values(), encoded, strict=True):
            for piece in word.ids:
                uses[piece] += frequency
    kept = np.zeros(tokenizer.get_vocab_size(), dtype=bool)
    kept[sorted(uses, key=lambda piece: -uses[piece])[: settings.pieces]] = True
    return kept


def _embedded_by_torch(model: str, tokenizer: Tokenizer, pieces: list[int]) -> np.ndarray:
    """For the multilingual encoder, which is read from its safetensors."""
    import torch
    import transformers

    device = "cuda" if torch.cuda.is_available() else "cpu"
    encoder = transformers.AutoModel.from_pretrained(model, revision=REVISIONS.get(model, "main"), use_safetensors=True)
    opening, closing = tokenizer.encode("").ids
    alone = torch.tensor([[opening, piece, closing] for piece in pieces], device=device).split(_PIECES_AT_ONCE)
    with torch.no_grad():
        means = [encoder.to(device)(input_ids=part).last_hidden_state.mean(dim=1).cpu() for part in alone]
    return unit(torch.cat(means).numpy())


def distil(name: str) -> None:
    settings = DistilSettings.parse(params.load()["distil"][name], where=f"params.yaml, distil.{name}")
    tokenizer = load_tokenizer(settings.model)
    if settings.word_lists:
        kept = _commonest(tokenizer, settings)
        embedded = _embedded_by_torch(settings.model, tokenizer, np.flatnonzero(kept).tolist())
    else:
        kept = None
        embedded = OnnxEncoder(settings.model).embed_pieces([[piece] for piece in range(tokenizer.get_vocab_size())])
    save_vectors(embedded, settings.dimensions, MODELS / f"vectors/{name}.safetensors", kept)


if __name__ == "__main__":
    run(distil)
