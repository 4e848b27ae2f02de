"""JointGL (Liang et al., 2021), which is SetMatch's pruner and teacher, and a method of its own."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from keyset.encoders.transformer import TransformerEncoder

EDGE_CUT = 0.1  # beta: the share of the range of similarities that is taken off every edge
END_DISTANCE = 1.2  # alpha: the end of a text counts as this much farther away than its start
INNER_SHARE = 0.9  # lambda: what the node farther from a boundary gets of an edge
_ROWS = 1024  # of the similarity matrix at a time, since a book has too many nodes for all of it


def _similarities(nodes: np.ndarray, rows: np.ndarray) -> np.ndarray:
    products = nodes[rows] @ nodes.T
    # The authors' matrix keeps its initial 1 in the last cell. With BERT that is the minimum, so it sets the threshold.
    products[rows == len(nodes) - 1, -1] = 1
    return products


def centrality(nodes: np.ndarray) -> np.ndarray:
    """Boundary-aware centrality, (n,), of nodes (n, dimensions) in text order."""
    count = len(nodes)
    order = np.arange(count)
    blocks = [order[start : start + _ROWS] for start in range(0, count, _ROWS)]
    extremes = np.array([(each.min(), each.max()) for each in (_similarities(nodes, rows) for rows in blocks)])
    threshold = extremes.min() + EDGE_CUT * np.ptp(extremes)
    boundary = np.minimum(order, END_DISTANCE * (count - order))
    sums = []
    for rows in blocks:
        edges = np.maximum(_similarities(nodes, rows) - threshold, 0)
        edges[np.arange(len(rows)), rows] = 0
        # At equal distances the later node is the outer one.
        outer = np.where(rows[:, None] > order, boundary[rows, None] <= boundary, boundary[rows, None] < boundary)
        sums.append((edges * np.where(outer, 1, INNER_SHARE)).sum(axis=1))
    return np.concatenate(sums)


def node_scores(nodes: np.ndarray, document: np.ndarray) -> np.ndarray:
    """1 / L1 distance to the document, times centrality, times softmax(1 / (i + 1))."""
    if not len(nodes):
        return np.zeros(0)
    relevance = 1 / np.maximum(np.abs(nodes - document).sum(axis=1), 1e-9)
    position = np.exp(1 / np.arange(1, len(nodes) + 1))
    return relevance * centrality(nodes) * position / position.sum()


def rank_chunks(
    encoder: "TransformerEncoder", words: Sequence[str], chunks: Sequence[tuple[int, int]]
) -> list[tuple[tuple[int, int], float]]:
    """The chunks of the first window with their scores, best first. Each occurrence of a phrase is a node."""
    vectors = encoder.read(words, first_window_only=True)
    seen = [chunk for chunk in chunks if chunk[1] <= len(vectors.words)]
    scores = node_scores(np.array([vectors.words[first:stop].max(axis=0) for first, stop in seen]), vectors.cls)
    return sorted(zip(seen, scores.tolist(), strict=True), key=lambda pair: -pair[1])
