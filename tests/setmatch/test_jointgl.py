import json
import re
from itertools import combinations

import numpy as np
import pytest
import torch

from keyset import KeysetError
from keyset.encoders.transformer import TransformerEncoder, length_sorted, mixed_precision
from keyset.records import Candidate
from keyset.setmatch import jointgl
from keyset.setmatch.pools import Pruner, read_pools, write_pools
from keyset.text.patterns import pattern_candidates


def test_scores_of_a_worked_example():
    nodes = np.array([[3.0, 0], [2, 2], [0, 1]])
    # The products are 6, 0 and 2, in a matrix that spans 0 to 9. So the edges are 5.1 and 1.1.
    assert jointgl.centrality(nodes) == pytest.approx([5.1, 0.9 * 5.1 + 1.1, 0.9 * 1.1])
    position = np.exp([1, 1 / 2, 1 / 3]) / np.exp([1, 1 / 2, 1 / 3]).sum()
    assert jointgl.node_scores(nodes, np.zeros(2)) == pytest.approx([5.1 / 3, 5.69 / 4, 0.99 / 1] * position)


def test_blocks_of_rows_agree_with_a_loop_over_pairs(monkeypatch):
    monkeypatch.setattr(jointgl, "_ROWS", 4)
    nodes = np.random.default_rng(0).normal(size=(11, 5))
    products = nodes @ nodes.T
    products[-1, -1] = 1
    edges = np.maximum(products - products.min() - 0.1 * np.ptp(products), 0)
    expected = np.zeros(11)
    for pair in combinations(range(11), 2):
        outer, inner = sorted(pair, key=lambda at: (min(at, 1.2 * (11 - at)), -at))
        expected[[outer, inner]] += edges[pair] * np.array([1, 0.9])
    assert jointgl.centrality(nodes) == pytest.approx(expected)


def test_given_its_authors_chunks_it_gives_their_ranking(shared):
    encoder = TransformerEncoder("google-bert/bert-base-uncased")
    documents = (shared / "mirror/jointgl-inspec-test.jsonl").read_text().splitlines()
    rankings = (shared / "mirror/jointgl-inspec-predictions.txt").read_text().splitlines()
    document = json.loads(documents[1])
    words = [word for sentence in document["tokens"] for word in sentence]
    tags = [tag for sentence in document["tokens_pos"] for tag in sentence]
    letters = "".join("N" if tag.startswith("NN") else "J" if tag == "JJ" else "X" for tag in tags)
    # They lose a chunk that ends the text.
    chunks = [match.span() for match in re.finditer("[NJ]*N", letters) if match.end() < len(words)]
    ours = [" ".join(words[first:stop]) for (first, stop), _ in jointgl.rank_chunks(encoder, words, chunks)]
    assert ours[:20] == rankings[1].split("; ")


def test_the_method_reads_one_window_and_the_pruner_all(encoder):
    text = "The drought. " * 200 + "The wheat harvest."
    words = text.replace(".", " .").split()
    assert [chunk for chunk, _ in jointgl.rank_chunks(encoder, words, [(1, 2), (601, 603)])] == [(1, 2)]
    [pool] = Pruner(encoder, keep=30).prune([text], [pattern_candidates(text)])
    assert {each.text for each in pool.candidates} == {"drought", "wheat harvest"}


def test_a_pool_holds_the_best_candidates_and_survives_storage(encoder, texts, tmp_path):
    candidates = [Candidate("absent phrase", "absent phrase"), *pattern_candidates(texts[0])]
    whole, empty = Pruner(encoder, keep=99).prune([texts[0], "?"], [candidates, []])
    [best] = Pruner(encoder, keep=5).prune(texts[:1], [candidates])
    assert whole.scores == sorted(whole.scores, reverse=True)
    assert best.candidates == whole.candidates[:5]
    assert best.phrases == pytest.approx(encoder.embed([each.text for each in best.candidates]), abs=1e-5)
    assert whole.phrases_of(range(len(candidates))) == [each.text for each in [*candidates[1:], candidates[0]]]

    write_pools(tmp_path / "pools.parquet", {"whole": whole, "empty": empty})
    stored = read_pools(tmp_path / "pools.parquet")
    assert stored["whole"].candidates == whole.candidates
    assert np.array_equal(stored["whole"].phrases, whole.phrases)
    assert stored["empty"].phrases.shape == (0, 16)


def test_recurrence_weighs_a_candidate_by_its_occurrences(encoder, texts):
    def scores(recurrence):
        [pool] = Pruner(encoder, keep=99, recurrence=recurrence).prune(texts[:1], [pattern_candidates(texts[0])])
        return {each.text: score for each, score in zip(pool.candidates, pool.scores, strict=True)}

    plain = scores(0)
    assert scores(0.5) == pytest.approx(plain | {"Tidal turbines": plain["Tidal turbines"] * 2**0.5})


def test_padding_does_not_change_a_vector(encoder, texts):
    assert encoder.embed(["drought", texts[0]])[0] == pytest.approx(encoder.embed(["drought"])[0], abs=1e-5)


def test_a_word_is_the_mean_of_its_pieces(encoder):
    with torch.no_grad():
        [states] = encoder(encoder.pieces(["drought xyz"]))
    expected = np.array([states[1], np.zeros(16), states[2:5].mean(dim=0)])
    assert encoder.read(["drought", "\x00", "xyz"]).words == pytest.approx(expected, abs=1e-5)


def test_batches_are_sorted_and_bounded():
    assert list(length_sorted([2, 50, 3, 5, 4], 10)) == [[1], [3, 4], [2, 0]]


def test_a_folder_without_weights_is_explained(encoder, tmp_path):
    encoder.tokenizer.save(str(tmp_path / "tokenizer.json"))
    with pytest.raises(KeysetError, match=r"could not be loaded: .*config"):
        TransformerEncoder(str(tmp_path))


def test_a_distilbert_stored_in_bfloat16_loads(encoder, tmp_path):
    from transformers import DistilBertConfig, DistilBertModel

    encoder.tokenizer.save(str(tmp_path / "tokenizer.json"))
    config = DistilBertConfig(vocab_size=encoder.tokenizer.get_vocab_size(), dim=8, n_layers=1, n_heads=1, hidden_dim=8)
    DistilBertModel(config).bfloat16().save_pretrained(tmp_path)
    loaded = TransformerEncoder(str(tmp_path))
    assert {each.dtype for each in loaded.parameters()} == {torch.float32}
    assert np.array_equal(loaded.embed(["drought"]), loaded.train().embed(["drought"]))


@pytest.mark.parametrize(("dropout", "steady"), [(0, True), (0.5, False)])
def test_dropout_is_as_asked_while_training(tiny_bert, dropout, steady):
    training = TransformerEncoder(tiny_bert, dropout=dropout).train()
    assert np.array_equal(training.embed(["drought"]), training.embed(["drought"])) == steady


def test_a_card_that_only_emulates_bfloat16_gets_float32(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation)
    monkeypatch.setattr(torch, "autocast", lambda device, dtype, enabled: enabled)
    assert mixed_precision("cuda") is False
