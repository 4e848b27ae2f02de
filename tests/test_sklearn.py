import copy

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import issparse
from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from keyset.sklearn import KeyphraseVectorizer

TEXTS = [
    "Coral reefs are in warm water.",
    "A coral reef is near the island.",
    "Night trains are at the station.",
    "The night train is on the bridge.",
]
LABELS = ["sea", "sea", "rail", "rail"]


def test_spellings_of_one_stem_share_a_column():
    vectorizer = KeyphraseVectorizer("tfidf", min_df=2)
    matrix = vectorizer.fit_transform(TEXTS)
    assert list(vectorizer.get_feature_names_out()) == ["coral reef", "night train"]
    assert matrix.toarray().tolist() == [[1, 0], [1, 0], [0, 1], [0, 1]]
    assert (vectorizer.transform(iter(TEXTS)) != matrix).nnz == 0
    assert vectorizer.transform(["Unseen words", None, float("nan")]).toarray().tolist() == [[0, 0]] * 3


def test_it_is_tuned_in_a_pipeline():
    pipeline = make_pipeline(KeyphraseVectorizer("tfidf", settings={"max_words": 3}), LogisticRegression())
    search = GridSearchCV(pipeline, {"keyphrasevectorizer__top": [1, 5]}, cv=2).fit(np.array(TEXTS), LABELS)
    assert list(search.predict(["It is about night trains.", "It is about coral reefs."])) == ["rail", "sea"]


def test_a_clone_is_unfitted_and_a_copy_loads_its_own_model():
    fitted = KeyphraseVectorizer(block=["island"]).fit(TEXTS)
    assert "island" not in fitted.vocabulary_
    assert (copy.deepcopy(fitted).transform(TEXTS) != fitted.transform(TEXTS)).nnz == 0
    assert clone(fitted).get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        clone(fitted).transform(TEXTS)


@pytest.mark.parametrize(
    ("texts", "message"),
    [("one text", "one column"), (np.array([TEXTS]), "one column"), ([3], "not a string"), ([""], "No keyphrase")],
)
def test_bad_input_is_a_value_error(texts, message):
    with pytest.raises(ValueError, match=message):
        KeyphraseVectorizer("tfidf").fit(texts)


def test_a_float_min_df_is_a_share_of_the_texts():
    assert list(KeyphraseVectorizer("tfidf", min_df=0.5).fit(TEXTS).vocabulary_) == ["coral reef", "night train"]
    with pytest.raises(ValueError, match="min_df must be"):
        KeyphraseVectorizer("tfidf", min_df=2.0).fit(TEXTS)


def test_count_mode_counts_phrases_wherever_they_occur():
    vectorizer = KeyphraseVectorizer("tfidf", mode="count", min_df=2).fit(TEXTS)
    assert list(vectorizer.vocabulary_) == ["coral reef", "night train"]
    texts = ["CORAL REEFS, a coral-reef fish and big coral reef tours", "At night. Trains, coral, reef", "", None]
    assert vectorizer.transform(texts).toarray().tolist() == [[3, 0], [0, 0], [0, 0], [0, 0]]
    assert vectorizer.build_tokenizer()("C++, at night") == ["C++", ",", "at", "night"]
    assert vectorizer.transform([]).shape == (0, 2)


def test_in_count_mode_min_df_counts_the_texts_that_hold_a_phrase():
    texts = ["It is about reefs.", "It is about warm coral reefs."]
    vectorizer = KeyphraseVectorizer("tfidf", mode="count", min_df=2)
    assert vectorizer.fit_transform(texts).toarray().tolist() == [[1], [1]]
    with pytest.raises(ValueError, match="No keyphrase"):
        vectorizer.set_params(mode="top").fit(texts)


def test_a_vocabulary_counts_as_count_vectorizer_does():
    names = ["night", "warm water", "the island", "absent", "water"]
    texts = [*TEXTS, "Warm water, more warm water, by night"]
    ours = KeyphraseVectorizer(mode="count", vocabulary=names)
    theirs = CountVectorizer(vocabulary=names, ngram_range=(1, 2))
    assert ours.fit_transform(texts).toarray().tolist() == theirs.fit_transform(texts).toarray().tolist()
    assert ours.vocabulary_ == theirs.vocabulary_


@pytest.mark.parametrize("mode", ["top", "count"])
def test_pandas_output(mode):
    frame = pd.DataFrame({"text": TEXTS, "year": [1, 2, 3, 4]}, index=[9, 7, 5, 3])
    vectorizer = KeyphraseVectorizer("tfidf", min_df=2, mode=mode)
    with config_context(transform_output="pandas"):
        found = vectorizer.fit_transform(frame["text"])
        assert found.to_dict() == {"coral reef": {9: 1, 7: 1, 5: 0, 3: 0}, "night train": {9: 0, 7: 0, 5: 1, 3: 1}}
        assert vectorizer.transform(frame[["text"]]).equals(found)
        both = make_column_transformer((vectorizer, "text"), remainder="passthrough", verbose_feature_names_out=False)
        model = make_pipeline(both, LogisticRegression()).fit(frame, LABELS)
        assert list(model[-1].feature_names_in_) == ["coral reef", "night train", "year"]
    assert issparse(vectorizer.transform(TEXTS))
    assert vectorizer.set_output(transform="pandas").transform(frame["text"]).equals(found)


@pytest.mark.parametrize(
    "options", [{"mode": "counts"}, {"vocabulary": "reef"}, {"vocabulary": []}, {"vocabulary": [" "]}]
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        KeyphraseVectorizer("tfidf", **options).fit(TEXTS)
