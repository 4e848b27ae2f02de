"""Keyphrases as features for scikit-learn."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from typing import Any, Literal, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction import DictVectorizer
from sklearn.utils.validation import check_is_fitted

from keyset.errors import KeysetError
from keyset.extractors.arguments import Block, checked_texts
from keyset.extractors.extractor import Extractor
from keyset.text.occurrences import count_phrases, phrase_key
from keyset.text.stems import stem_phrase
from keyset.text.tokens import tokenize

__all__ = ["KeyphraseVectorizer"]

_Phrases = list[list[str]]


class KeyphraseVectorizer(TransformerMixin, BaseEstimator):
    """Turn texts into a sparse matrix with a column for each keyphrase stem, named by its commonest spelling.

    With `mode="top"` a cell is 1 where the phrase is among a text's `top` keyphrases. With `mode="count"` it is the
    number of times that the phrase occurs in the text, in any case or inflection, and only fitting runs the extractor.
    A column needs cells in `min_df` fitted texts; a float is a share of them. A `vocabulary` fixes the columns instead.
    The other arguments are `Extractor`'s, with the method's own in `settings`.
    """

    def __init__(
        self,
        method: str = "keyset",
        *,
        top: int = 10,
        min_df: float = 1,
        mode: Literal["top", "count"] = "top",
        vocabulary: Collection[str] | None = None,
        block: Block = None,
        model: str | os.PathLike[str] | None = None,
        device: Literal["cpu", "cuda"] = "cpu",
        threads: int | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.method = method
        self.top = top
        self.min_df = min_df
        self.mode = mode
        self.vocabulary = vocabulary
        self.block = block
        self.model = model
        self.device = device
        self.threads = threads
        self.settings = settings

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        self._fit(_texts(X))
        return self

    def fit_transform(self, X: Iterable[str], y: object = None) -> csr_matrix | np.ndarray:
        """Extracts once, where `fit` and then `transform` would do so twice."""
        return self._output(self._fit(_texts(X)))

    def transform(self, X: Iterable[str]) -> csr_matrix | np.ndarray:
        check_is_fitted(self, "vocabulary_")
        return self._output(self._matrix(_texts(X), list(self.vocabulary_)))

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self, "vocabulary_")
        return np.array(list(self.vocabulary_), dtype=object)

    def build_tokenizer(self) -> Callable[[str], list[str]]:
        """BERTopic asks for this to slide a window over a text."""
        return lambda text: tokenize(text).words

    def _fit(self, texts: list[str]) -> csr_matrix:
        is_share = isinstance(self.min_df, float)
        if self.min_df < 0 or (is_share and self.min_df > 1):
            raise ValueError(f"min_df must be a number of texts, or a share from 0.0 to 1.0, not {self.min_df}.")
        if self.mode not in ("top", "count"):
            raise ValueError(f"mode must be 'top' or 'count', not {self.mode!r}.")
        self._extractor: Extractor | None = None
        if self.vocabulary is not None:
            names = self._given_names(self.vocabulary)
            matrix = self._matrix(texts, names)
        else:
            found = self._phrases(texts)
            names = self._names(found)
            matrix = self._matrix(texts, names, found)
            least = self.min_df * len(texts) if is_share else self.min_df
            kept = np.flatnonzero(matrix.getnnz(axis=0) >= least)
            if not len(kept):
                raise ValueError(f"No keyphrase was found in {least:g} or more of the texts.")
            names, matrix = [names[column] for column in kept], matrix[:, kept]
        self.vocabulary_ = {name: column for column, name in enumerate(names)}
        return matrix

    def _key(self, phrase: str) -> str:
        """Phrases with the same key share a column."""
        return phrase_key(phrase) if self.mode == "count" else stem_phrase(phrase)

    def _names(self, found: _Phrases) -> list[str]:
        spellings: dict[str, Counter[str]] = {}
        for phrases in found:
            for phrase in phrases:
                spellings.setdefault(self._key(phrase), Counter())[phrase] += 1
        return sorted(max(sorted(counts), key=counts.__getitem__) for counts in spellings.values())

    def _given_names(self, vocabulary: Collection[str]) -> list[str]:
        is_collection = isinstance(vocabulary, Collection) and not isinstance(vocabulary, str) and len(vocabulary) > 0
        if not is_collection or not all(isinstance(each, str) and self._key(each) for each in vocabulary):
            raise ValueError("vocabulary must be a list of one or more phrases, none of them blank.")
        if isinstance(vocabulary, Mapping):  # phrase to column, as in `vocabulary_`
            return sorted(vocabulary, key=vocabulary.__getitem__)
        return sorted(vocabulary) if isinstance(vocabulary, Set) else list(dict.fromkeys(vocabulary))

    def _phrases(self, texts: list[str]) -> _Phrases:
        try:
            self._extractor = self._extractor or Extractor(
                self.method,
                model=self.model,
                device=self.device,
                threads=self.threads,
                block=self.block,
                **(self.settings or {}),
            )
            results = self._extractor.extract(texts, self.top)
        except KeysetError as error:
            raise ValueError(str(error)) from error
        return [[phrase.text.lower() for phrase in phrases] for phrases in results]

    def _matrix(self, texts: list[str], names: list[str], found: _Phrases | None = None) -> csr_matrix:
        keys = list(map(self._key, names))
        if self.mode == "count":
            counts = count_phrases(texts, keys)
        else:
            counts = (Counter(set(map(self._key, each))) for each in found or self._phrases(texts))
        vectorizer = DictVectorizer(dtype=np.int64 if self.mode == "count" else np.float64)
        vectorizer.set_output(transform="default").fit([dict.fromkeys(keys, 1)])
        matrix = vectorizer.transform(counts) if texts else (0, len(vectorizer.vocabulary_))
        return csr_matrix(matrix)[:, [vectorizer.vocabulary_[key] for key in keys]].sorted_indices()

    def _output(self, matrix: csr_matrix) -> csr_matrix | np.ndarray:
        """scikit-learn makes a data frame of a dense array only."""
        wanted = getattr(self, "_sklearn_output_config", {}).get("transform") or get_config()["transform_output"]
        return matrix if wanted == "default" else matrix.toarray()

    def __getstate__(self) -> dict[str, Any]:
        """A loaded model cannot be copied to another process, so a copy loads its own."""
        return {**super().__getstate__(), "_extractor": None}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _texts(X: Any) -> list[str]:
    """A step before this one in a pipeline hands on a table of one column."""
    if getattr(X, "shape", ())[1:] == (1,):
        X = np.asarray(X)[:, 0]
    if isinstance(X, str):
        raise ValueError("X must be a list or one column of texts, such as frame['text'].")
    try:
        return checked_texts(X)
    except KeysetError as error:
        raise ValueError(str(error)) from error
