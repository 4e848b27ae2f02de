import re
import string

import pytest

# Model-written texts, each with its keyphrases.
_TEXTS = {
    "Tidal turbines in narrow straits. Tidal turbines turn strong currents into steady power. Engineers tested a "
    "floating platform with two rotors in a northern strait. Salt water damaged the seals, and divers replaced a "
    "gearbox. The grid operator praised the predictable output, but local fishers fear for salmon migration.": (
        "tidal turbines; floating platform; salmon migration; grid operator"
    ),
    "Sparse indexes for text search. A sparse index stores few terms for each document. We compare query latency and "
    "memory use on three collections. Block compression halves the size of the posting lists, while a small cache "
    "hides the cost of disk access. The ranking quality of the search engine stays the same.": (
        "sparse index; query latency; block compression; posting lists"
    ),
    "Drought hits the wheat harvest. Farmers in the southern plains expect a poor wheat harvest after a dry spring. "
    "Grain prices rose at the regional exchange, and bakers warned of dearer bread. The farm ministry promised cheap "
    "loans, new wells and a review of water rights in the river basin.": (
        "wheat harvest; grain prices; water rights; drought"
    ),
}


@pytest.fixture(scope="session")
def labelled():
    return {text: gold.split("; ") for text, gold in _TEXTS.items()}


@pytest.fixture(scope="session")
def texts():
    return list(_TEXTS)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """The folder of a random one-layer BERT that knows the words of the texts."""
    import torch
    from tokenizers import BertWordPieceTokenizer
    from transformers import BertConfig, BertModel

    words = sorted({*re.findall(r"\w+|\S", " ".join(_TEXTS).lower()), *string.ascii_lowercase})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *(f"##{each}" for each in string.ascii_lowercase)]
    folder = tmp_path_factory.mktemp("tiny-bert")
    BertWordPieceTokenizer({piece: at for at, piece in enumerate(pieces)}).save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.3,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def encoder(tiny_bert):
    from keyset.encoders.transformer import TransformerEncoder

    return TransformerEncoder(tiny_bert)
