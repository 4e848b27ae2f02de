import copy

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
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
