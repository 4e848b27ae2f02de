import random

import numpy as np
import pytest
import torch

from keyset.encoders.onnx import MINILM, load_tokenizer
from keyset.encoders.static import PieceVectors
from keyset.model.batches import gold_numbers
from keyset.model.choosing import SetTerms
from keyset.model.features import Inputs, describe
from keyset.model.measuring import Judged, f1_at
from keyset.model.network import BEGINS, GOES_ON, OUTSIDE, forward
from keyset.model.network_files import load_network
from keyset.model.operations import Operations
from keyset.model.scorer import averaged
from keyset.model.spans import grouped, plausible
from keyset.model.tokens import tokenize
from keyset.model.training.examples import UNKNOWN, Example, bracketed, recased, training_batches
from keyset.model.training.loop import TorchOperations, train_network
from keyset.model.training.schedule import Schedule
from keyset.model.training.tuning import tuned_terms
from keyset.model.weights import SHIPPED, find_model
from keyset.model.words import Dictionary
from keyset.scoring.f1 import document_f1
from keyset.text.languages import language
from keyset.text.porter import porter


@pytest.fixture(scope="module")
def words():
    return Dictionary(language("en"), PieceVectors(SHIPPED / "vectors-english.safetensors", load_tokenizer(MINILM)))


def golds(rows):
    return [tuple(dict.fromkeys(map(porter, row["keyphrases"]))) for row in rows]


def judged(rows, words, network):
    tokens = tokenize([row["text"] for row in rows], words)
    reading = describe(tokens, grouped(tokens, *plausible(tokens)))
    scored = averaged(reading, [forward(network, reading.inputs, Operations())])
    gold = gold_numbers(tokens, reading.spans, golds(rows), "en")
    return [Judged(scored, gold, np.array(list(map(len, golds(rows)))))]


def test_training_learns_for_unseen_documents_and_repeats_itself(sample, words):
    train, held = sample[::2], sample[1::2]
    batches = training_batches(list(map(Example, (row["text"] for row in train), golds(train))), words, None, 0)
    network, losses = train_network(batches, Schedule(epochs=30))
    untrained, _ = train_network(batches, Schedule(epochs=1, learning_rate=1e-9))
    before, after = (
        f1_at(judged(held, words, each), SetTerms(least_whole=0))[0].mean() for each in (untrained, network)
    )
    assert losses[-1] < 0.8 * losses[0]
    assert after > before + 20
    assert np.array_equal(train_network(batches, Schedule(epochs=30))[0]["words"], network["words"])


def test_numpy_and_torch_compute_the_same_network(sample, words):
    inputs = training_batches([Example(row["text"]) for row in sample[:5]], words, None, 0)[0].inputs
    network = load_network(SHIPPED / "fast.safetensors")
    tensors = Inputs(*(None if each is None else torch.from_numpy(each) for each in inputs))
    operations = TorchOperations(Schedule(dropout=0, vector_dropout=0), 128)
    by_torch = forward({name: torch.tensor(each) for name, each in network.items()}, tensors, operations)
    for ours, theirs in zip(forward(network, inputs, Operations()), by_torch, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=0.1)  # NumPy's products are in fixed point


def test_brackets_become_token_classes_in_any_letter_case(words):
    example = bracketed("[Port strike] delays the [grain]", "en", random.Random(0))
    for each in (example, recased(example, random.Random(1))):
        classes = training_batches([each], words, None, 0)[0].chunks.tolist()
        assert classes == [UNKNOWN, BEGINS, GOES_ON, OUTSIDE, OUTSIDE, BEGINS, UNKNOWN]


def test_the_quick_f1_is_the_scorer_s(sample, words, fast):
    terms = find_model(SHIPPED, "fast")[0].terms
    quick = f1_at(judged(sample, words, load_network(SHIPPED / "fast.safetensors")), terms)[1]
    found = [[phrase.text for phrase in each] for each in fast.extract([row["text"] for row in sample], 10)]
    np.testing.assert_allclose(quick, document_f1(found, golds(sample), 10))


def test_set_terms_that_add_nothing_stay_at_zero(words):
    rows = [{"text": "Solar panels and solar farms", "keyphrases": ["solar panels", "solar farms"]}]
    network = load_network(SHIPPED / "fast.safetensors")
    terms = tuned_terms({"tiny": judged(rows, words, network)})
    assert (terms.shared, terms.similar) == (0, 0)
