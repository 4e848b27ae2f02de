"""Precision, recall and F1 of ranked phrases against gold stems, in percent."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from keyset.text.porter import porter

CUTOFFS = (5, 10, 15)
Protocol = Literal["headline", "repeats", "micro"]
PROTOCOLS: tuple[Protocol, ...] = ("headline", "repeats", "micro")
Phrases = Sequence[Sequence[str]]
Stemmer = Callable[[str], str]


def distinct_stems(phrases: Sequence[str], stem: Stemmer = porter) -> list[str]:
    return list(dict.fromkeys(filter(None, map(stem, phrases))))


def _counts(predictions: Phrases, golds: Phrases, k: int, repeats: bool, stem: Stemmer) -> np.ndarray:
    """(documents, 3): hits, phrases predicted, and gold phrases. Gold is never stemmed here."""
    rows = []
    for phrases, gold in zip(predictions, golds, strict=True):
        stems = (list(map(stem, phrases)) if repeats else distinct_stems(phrases, stem))[:k]
        rows.append((sum(each in gold for each in stems), len(stems), len(set(gold))))
    return np.array(rows, dtype=float).reshape(-1, 3)


def _measures(counts: np.ndarray) -> np.ndarray:
    hits, predicted, gold = counts.T
    return 100 * np.stack([hits, hits, 2 * hits], 1) / np.maximum(np.stack([predicted, gold, predicted + gold], 1), 1)


def document_f1(
    predictions: Phrases, golds: Phrases, k: int, protocol: Protocol = "headline", stem: Stemmer = porter
) -> np.ndarray:
    """F1@k of each document, for intervals."""
    return _measures(_counts(predictions, golds, k, protocol == "repeats", stem))[:, 2]


def score(
    predictions: Phrases, golds: Phrases, protocol: Protocol = "headline", stem: Stemmer = porter
) -> dict[str, float]:
    """`p@k`, `r@k` and `f1@k` at each cutoff. docs/methods.md defines the protocols.

    For predictions that are stemmed already, as in a mix of languages, `stem` is `str`.
    """
    scores: dict[str, float] = {}
    for k in CUTOFFS:
        counts = _counts(predictions, golds, k, protocol == "repeats", stem)
        means = _measures(counts.sum(axis=0, keepdims=True) if protocol == "micro" else counts).mean(axis=0)
        scores |= {f"{name}@{k}": float(value) for name, value in zip(("p", "r", "f1"), means, strict=True)}
    return scores
