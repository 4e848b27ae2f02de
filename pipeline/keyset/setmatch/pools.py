"""A document's pool: the N candidates that JointGL ranks highest, with the vectors of equation 7."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from keyset.records import Candidate
from keyset.setmatch.cues import cue_table
from keyset.setmatch.jointgl import node_scores
from keyset.storage import TableFormat
from keyset.tables import CANDIDATES
from keyset.text.tokens import tokenize

if TYPE_CHECKING:
    from keyset.encoders.transformer import TransformerEncoder

POOLS = TableFormat(
    "pools",
    2,
    {
        "id": pa.string(),
        "text": pa.string(),
        "candidates": CANDIDATES.columns["candidates"],
        "scores": pa.list_(pa.float64()),
        "phrases": pa.binary(),  # little-endian float32, as is `document`
        "document": pa.binary(),
        "title": pa.string(),  # since version 2
    },
)


@dataclass(frozen=True, eq=False)
class PrunedPool:
    """`candidates` are best first, by JointGL's `scores`. `phrases` is (N, dimensions), `document` (dimensions,).

    A training pool may have a `title`, which is no part of its `text` and has touched none of its vectors.
    """

    text: str
    candidates: list[Candidate]
    scores: list[float]
    phrases: np.ndarray
    document: np.ndarray
    title: str = ""

    @cached_property
    def cues(self) -> np.ndarray:
        return cue_table(self.text, self.candidates)

    def phrases_of(self, subset: Iterable[int]) -> list[str]:
        """In text order, absent phrases last: the set function's score must not depend on the order of picking."""

        def place(at: int) -> tuple[int, int]:
            spans = self.candidates[at].spans
            return spans[0][0] if spans else len(self.text), at

        return [self.candidates[at].text for at in sorted(subset, key=place)]


class Pruner:
    """JointGL over all windows. Each distinct phrase is embedded once in a call.

    A candidate scores as its best occurrence, times its number of occurrences to the power `recurrence`.
    """

    def __init__(self, encoder: "TransformerEncoder", *, keep: int, recurrence: float = 0.0) -> None:
        self._encoder = encoder
        self._keep = keep
        self._recurrence = recurrence

    def prune(self, texts: Iterable[str], sets: Iterable[Sequence[Candidate]]) -> Iterator[PrunedPool]:
        known: dict[str, np.ndarray] = {}
        for text, candidates in zip(texts, sets, strict=True):
            scores, document = self._scores(text, candidates, known)
            best = np.argsort(-scores, kind="stable")[: self._keep]
            kept = [candidates[at] for at in best]
            yield PrunedPool(text, kept, scores[best].tolist(), self._embed(kept, known), document)

    def _embed(self, candidates: Sequence[Candidate], known: dict[str, np.ndarray]) -> np.ndarray:
        new = [each.text for each in candidates if each.text not in known]
        known.update(zip(new, self._encoder.embed(new), strict=True))
        vectors = np.array([known[each.text] for each in candidates], dtype=np.float32)
        return vectors.reshape(len(candidates), self._encoder.dimensions)

    def _scores(
        self, text: str, candidates: Sequence[Candidate], known: dict[str, np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray]:
        """A candidate with no occurrence has its own embedding, and the last position."""
        tokens = tokenize(text)
        occurrences = sorted(
            (first, bisect_left(tokens.starts, end), owner)
            for owner, candidate in enumerate(candidates)
            for first, (_, end) in zip(candidate.positions, candidate.spans, strict=True)
        )
        # Windows past the last candidate would change nothing. A word is at least one piece, so 512 fill a window.
        vectors = self._encoder.read(tokens.words[: max([512, *(stop for _, stop, _ in occurrences)])])
        absent = [owner for owner, candidate in enumerate(candidates) if not candidate.spans]
        nodes = [vectors.words[first:stop].max(axis=0) for first, stop, _ in occurrences]
        nodes += list(self._embed([candidates[owner] for owner in absent], known))
        owners = np.array([owner for _, _, owner in occurrences] + absent, dtype=int)
        scores = np.zeros(len(candidates))
        np.maximum.at(scores, owners, node_scores(np.array(nodes), vectors.cls))
        return scores * np.bincount(owners, minlength=len(scores)) ** self._recurrence, vectors.mean


def write_pools(path: Path, pools: Mapping[str, PrunedPool]) -> None:
    POOLS.write(
        path,
        (
            {
                "id": document_id,
                "text": pool.text,
                "candidates": [
                    {"text": each.text, "stem": each.stem, "spans": each.spans, "positions": each.positions}
                    for each in pool.candidates
                ],
                "scores": pool.scores,
                "phrases": pool.phrases.astype("<f4").tobytes(),
                "document": pool.document.astype("<f4").tobytes(),
                "title": pool.title,
            }
            for document_id, pool in pools.items()
        ),
    )


def read_pools(path: Path) -> dict[str, PrunedPool]:
    pools = {}
    for row in POOLS.read(path):
        candidates = [
            Candidate(each["text"], each["stem"], tuple(map(tuple, each["spans"])), tuple(each["positions"]))
            for each in row["candidates"]
        ]
        document, phrases = (np.frombuffer(row[name], "<f4").copy() for name in ("document", "phrases"))
        pools[row["id"]] = PrunedPool(
            row["text"], candidates, row["scores"], phrases.reshape(-1, len(document)), document, row.get("title", "")
        )
    return pools
