"""Keyphrases as features for scikit-learn."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from keyset.errors import KeysetError
from keyset.extractors.arguments import Block
from keyset.extractors.extractor import Extractor
from keyset.text.stems import stem_phrase

__all__ = ["KeyphraseVectorizer"]

_Phrases = list[dict[str, str]]


class KeyphraseVectorizer(TransformerMixin, BaseEstimator):
    """Turn texts into a sparse matrix that holds 1 where a phrase is among a text's `top` keyphrases.

    There is a column for each stem that at least `min_df` fitted texts have, named by its commonest spelling.
    A `min_df` that is a float is a share of the texts.
    The other arguments are `Extractor`'s, with the method's own in `settings`.
    """

    def __init__(
        self,
        method: str = "keyset",
        *,
        top: int = 10,
        min_df: float = 1,
        block: Block = None,
        model: str | os.PathLike[str] | None = None,
        device: Literal["cpu", "cuda"] = "cpu",
        threads: int | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.method = method
        self.top = top
        self.min_df = min_df
        self.block = block
        self.model = model
        self.device = device
        self.threads = threads
        self.settings = settings

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: object = None) -> csr_matrix:
        """Extracts once, where `fit` and then `transform` would do so twice."""
        is_share = isinstance(self.min_df, float)
        if self.min_df < 0 or (is_share and self.min_df > 1):
            raise ValueError(f"min_df must be a number of texts, or a share from 0.0 to 1.0, not {self.min_df}.")
        self._extractor: Extractor | None = None
        found = self._phrases(X)
        spellings: dict[str, Counter[str]] = {}
        for phrases in found:
            for stem, text in phrases.items():
                spellings.setdefault(stem, Counter())[text] += 1
        least = self.min_df * len(found) if is_share else self.min_df
        kept = {stem: counts for stem, counts in spellings.items() if counts.total() >= least}
        if not kept:
            raise ValueError(f"No keyphrase was found in {least:g} or more of the texts.")
        named = sorted((max(sorted(counts), key=counts.__getitem__), stem) for stem, counts in kept.items())
        self.vocabulary_ = {name: column for column, (name, _) in enumerate(named)}
        self._columns = {stem: column for column, (_, stem) in enumerate(named)}
        return self._matrix(found)

    def transform(self, X: Iterable[str]) -> csr_matrix:
        check_is_fitted(self, "vocabulary_")
        return self._matrix(self._phrases(X))

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self, "vocabulary_")
        return np.array(list(self.vocabulary_), dtype=object)

    def _phrases(self, X: Iterable[str]) -> _Phrases:
        """For each text, its phrases' spellings by stem."""
        if isinstance(X, str):
            raise ValueError("X must be a list or one column of texts, such as frame['text'].")
        try:
            self._extractor = self._extractor or Extractor(
                self.method,
                model=self.model,
                device=self.device,
                threads=self.threads,
                block=self.block,
                **(self.settings or {}),
            )
            results = self._extractor.extract(X, self.top)
        except KeysetError as error:
            raise ValueError(str(error)) from error
        return [{stem_phrase(phrase.text): phrase.text.lower() for phrase in phrases} for phrases in results]

    def _matrix(self, found: _Phrases) -> csr_matrix:
        rows = [sorted(self._columns[stem] for stem in phrases if stem in self._columns) for phrases in found]
        columns = np.array([column for row in rows for column in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)])
        return csr_matrix((np.ones(len(columns)), columns, starts), shape=(len(rows), len(self._columns)))

    def __getstate__(self) -> dict[str, Any]:
        """A loaded model cannot be copied to another process, so a copy loads its own."""
        return {**super().__getstate__(), "_extractor": None}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
