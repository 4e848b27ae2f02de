"""Every argument, setting and flow parameter in the documentation of release df10c21."""

import dataclasses
import inspect
import pickle
from pathlib import Path

import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from keyset import Extractor, Keyphrase, KeysetError, LanguageWarning
from keyset.sklearn import KeyphraseVectorizer

TEXT = (
    "Tidal turbines turn strong currents into steady power. Local fishers in North Harbour fear for salmon migration."
)
MINILM = "Xenova/all-MiniLM-L6-v2"
SETTINGS = {
    "keyset": {"model": MINILM, "weights": None, "tagger": "lexicon", "names": True, "name_bonus": 1.0},
    "fast": {"model": MINILM, "spacy_model": "en_core_web_sm", "names": True, "name_bonus": 0.5},
    "setmatch": {"model": "agent", "candidates": "a1+a2-512"},
    "jointgl": {"model": "encoder"},
    "embedrank": {"model": MINILM},
    "sifrank": {"model": "encoder", "smoothing": 0.001},
    "sifrank-plus": {"model": Path("encoder"), "position_bias": 2},
    "mderank": {"model": "encoder", "window": 254, "pooling": "mean"},
    "tfidf": {"max_words": 2},
    "yake": {"max_words": 2, "deduplication": 0.8, "window": 2},
    "rake": {"max_words": 2},
    "keybert": {"model": "sentence-transformers/all-MiniLM-L6-v2", "max_words": 2},
    "keybert-np": {},
}


@pytest.mark.parametrize("method", SETTINGS)
def test_each_method_with_its_settings(method):
    (phrases,) = Extractor(method=method, device="cpu", threads=1, **SETTINGS[method]).extract([TEXT], top=3)
    assert 1 <= len(phrases) <= 3
    for phrase in phrases:
        assert isinstance(phrase, Keyphrase)
        assert {"text", "score", "spans"} <= dataclasses.asdict(phrase).keys()
        assert all(TEXT[start:end] == phrase.text for start, end in phrase.spans)


def test_the_spacy_tagger_from_a_folder():
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("en")
    examples = [spacy.training.Example.from_dict(nlp.make_doc("salmon"), {"tags": ["NN"]})]
    nlp.add_pipe("tagger")
    nlp.initialize(lambda: examples)
    nlp.to_disk("tagger")
    assert Extractor("fast", tagger="spacy", spacy_model="tagger").extract(TEXT)[0]


def test_the_forms_of_texts():
    extractor = Extractor()
    (phrases,) = extractor.extract(TEXT)
    assert phrases
    assert extractor.extract(texts=pd.Series([TEXT, "", None])) == [phrases, [], []]
    assert pickle.loads(pickle.dumps(extractor)).extract([TEXT], 10) == [phrases]


@pytest.mark.parametrize("block", [["turbine"], "block.txt", Path("block.txt")])
def test_block(block):
    Path("block.txt").write_text("# not these\nturbine, lottery\n")
    free, blocked = (Extractor("tfidf", block=each).extract(TEXT)[0] for each in (None, block))
    assert [any("turbines" in phrase.text for phrase in each) for each in (free, blocked)] == [True, False]


def test_errors_and_warnings():
    with pytest.raises(KeysetError, match="max_words"):
        Extractor("tfidf", words=2)
    with pytest.warns(LanguageWarning):
        Extractor("tfidf").extract("潮力発電は強い海流を安定した電力に変える。地元の漁師は鮭の回遊を心配している。" * 3)


@pytest.mark.parametrize("min_df", [2, 0.5])
def test_the_vectorizer(min_df):
    options = {"block": ["lottery"], "model": MINILM, "device": "cpu", "threads": 1, "settings": {"names": True}}
    model = make_pipeline(KeyphraseVectorizer("fast", top=10, min_df=min_df, **options), LogisticRegression())
    texts = [TEXT, "Farmers expect a poor wheat harvest after a dry spring."] * 2
    assert list(model.fit(texts, [0, 1, 0, 1]).predict(texts)) == [0, 1, 0, 1]
    matrix = model[0].transform(texts)
    assert matrix.shape == (4, len(model[0].get_feature_names_out()))
    assert set(matrix.data) == {1}


def test_the_flows_names_and_parameters():
    from flows.benchmarks import benchmarks
    from flows.snapshot import trends_snapshot
    from flows.weekly import trends_weekly

    documented = {
        "trends-weekly": "week first last posts searches keywords timezone methods archive scheduler jobs",
        "trends-snapshot": "country url folder",
        "benchmarks": "groups",
    }
    for flow, (name, parameters) in zip((trends_weekly, trends_snapshot, benchmarks), documented.items(), strict=True):
        assert flow.name == name
        inspect.signature(flow.fn).bind(**dict.fromkeys(parameters.split()))
