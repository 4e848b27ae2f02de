"""Cut texts into batches, and tell which of a batch's phrases are gold."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import TypeVar

import numpy as np

from keyset.model.spans import Spans
from keyset.model.tokens import TokenBatch
from keyset.text.languages import scoring_stems

Item = TypeVar("Item")


def batches(items: Sequence[Item], lengths: Sequence[int], characters: int) -> Iterator[Sequence[Item]]:
    start = held = 0
    for at, length in enumerate(lengths, 1):
        held += length + 1
        if held >= characters or at == len(items):
            yield items[start:at]
            start, held = at, 0


def phrase_texts(tokens: TokenBatch, spans: Spans, phrases: np.ndarray) -> list[str]:
    """As first written."""
    occurrences = spans.earliest[phrases]
    return written(tokens, tokens.starts[spans.first[occurrences]], tokens.ends[spans.last[occurrences]])


def written(tokens: TokenBatch, starts: np.ndarray, ends: np.ndarray) -> list[str]:
    """Stretches of the batch's text, with their white space collapsed."""
    text = tokens.text
    return [" ".join(text[start:end].split()) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def gold_numbers(tokens: TokenBatch, spans: Spans, golds: Sequence[Sequence[str]], language: str) -> np.ndarray:
    """For each phrase, a number for its stems in its document, as the scorer has them. It is negative unless gold."""
    pairs = ((document, stem) for document, gold in enumerate(golds) for stem in gold)
    numbers = {pair: number for number, pair in enumerate(pairs)}
    stem = cache(partial(scoring_stems, code=language))
    texts = phrase_texts(tokens, spans, np.arange(len(spans.document)))
    stemmed = zip(spans.document.tolist(), (" ".join(map(stem, text.split())) for text in texts), strict=True)
    return np.array([numbers.setdefault(pair, -1 - at) for at, pair in enumerate(stemmed)], dtype=np.intp)
