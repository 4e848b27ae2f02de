"""What a phrase's vector cannot say, because it is embedded alone: how the document uses the phrase."""

from collections.abc import Sequence

import numpy as np

from keyset.records import Candidate
from keyset.text.patterns import pattern_candidates
from keyset.text.stems import stem_phrase

CUES = ("teacher's rank", "occurrences", "first position", "words", "lone word")
_OPENING = 10  # tokens added to a position, so that the first few count about alike


def cue_table(text: str, candidates: Sequence[Candidate]) -> np.ndarray:
    """(N, cues) of candidates in the teacher's order, less their mean. All but the last are logarithms.

    Occurrences are counted in the whole text, which costs no pass through the encoder.
    """
    if not candidates:
        return np.zeros((0, len(CUES)), dtype=np.float32)
    counts = {stem_phrase(each.text): len(each.spans) for each in pattern_candidates(text)}
    last = max((position for each in candidates for position in each.positions), default=0)
    rows = [
        (
            rank,
            max(counts.get(stem_phrase(each.text), 1), len(each.spans)),
            _OPENING + min(each.positions, default=last),
            len(each.text.split()),
        )
        for rank, each in enumerate(candidates, start=1)
    ]
    table = np.column_stack([np.log(rows), [words == 1 for *_, words in rows]])
    return (table - table.mean(axis=0)).astype(np.float32)
