"""How much of the gold a set of candidates, or the text itself, holds."""

from collections.abc import Sequence
from statistics import fmean

from keyset.scoring.f1 import Phrases, distinct_stems
from keyset.text.porter import porter
from keyset.text.tokens import tokenize


def candidate_recall(candidates: Phrases, golds: Phrases) -> dict[str, float]:
    """R@50 over the first 50 candidates and R@M over all, as shares, and the mean number of candidates."""
    stems = [distinct_stems(phrases) for phrases in candidates]

    def recall(cut: int | None) -> float:
        pairs = zip(stems, golds, strict=True)
        return fmean(len(set(found[:cut]) & set(gold)) / len(gold) for found, gold in pairs if gold)

    return {"r@50": recall(50), "r@m": recall(None), "size": fmean(map(len, stems))}


def present_gold(text: str, gold: Sequence[str]) -> list[str]:
    """The gold stems that occur in the text as a run of whole words."""
    views = [f" {porter(' '.join(tokenize(text).words))} ", f" {porter(text)} "]
    return [stem for stem in gold if any(f" {stem} " in view for view in views)]
