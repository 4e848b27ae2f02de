"""How much a set of phrases repeats itself. Lower is better for both measures."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from rapidfuzz import fuzz


def diversity(stem_lists: Sequence[Sequence[str]], k: int = 15) -> dict[str, float]:
    """Duplicate% and EditDist over each document's first `k` stemmed phrases, averaged over documents.

    EditDist keeps the SetMatch paper's name, but is a mean pairwise similarity from 0 to 100.
    """
    duplicates, similarities = [], []
    for stems in stem_lists:
        if words := " ".join(stems[:k]).split():
            duplicates.append(100 * (1 - len(set(words)) / len(words)))
        if pairs := list(combinations(stems[:k], 2)):
            similarities.append(fmean(fuzz.ratio(*pair) for pair in pairs))
    return {f"duplicate@{k}": fmean(duplicates or [0]), f"editdist@{k}": fmean(similarities or [0])}
