"""Pairs of a better and a worse subset of a pool, made without labels."""

from typing import Literal

import torch
from torch import Tensor

from keyset.setmatch.pools import PrunedPool
from keyset.text.stems import stem_phrase, stem_word
from keyset.text.tokens import tokenize

PairSource = Literal["title", "title-words", "teacher", "truncated"]


def split_title(text: str) -> tuple[str, str]:
    """The first sentence, which is the title where there is one, and the rest. A lone sentence has no title."""
    tokens = tokenize(text)
    start = tokens.starts[tokens.sentences[1][0]] if len(tokens.sentences) > 1 else 0
    return text[:start].strip(), text[start:]


def favoured(pool: PrunedPool, source: PairSource) -> Tensor:
    """(N,): the candidates that a better set holds more of.

    `title` favours the phrases of several words that the held-out title repeats, and `title-words` lone words too.
    `teacher` favours the better half of the pool, and `truncated` the half that first occurs later.
    """
    count = len(pool.candidates)
    if source == "teacher":
        return torch.arange(count) < count // 2
    if source == "truncated":
        firsts = torch.tensor([min(each.positions, default=len(pool.text)) for each in pool.candidates])
        return firsts.argsort(stable=True).argsort() >= count // 2
    title = f" {' '.join(map(stem_word, tokenize(pool.title).words))} "
    stems = [stem_phrase(each.text) for each in pool.candidates]
    return torch.tensor([f" {stem} " in title and (" " in stem or source == "title-words") for stem in stems])


def equal_pairs(wanted: Tensor, size: int, count: int) -> tuple[Tensor, Tensor]:
    """Two masks, (count, N), of `size` members or as many as fit, so that neither set can win by length.

    The sets of a pair share all but one member: the positive has a `wanted` candidate where the negative has another.
    """
    rows = torch.arange(count)
    better, worse = (each.float().multinomial(count, replacement=True) for each in (wanted, ~wanted))
    draws = torch.rand(count, len(wanted))
    draws[rows, better] = draws[rows, worse] = 2
    shared = draws.argsort(dim=1).argsort(dim=1) < min(size - 1, len(wanted) - 2)
    positives, negatives = shared.clone(), shared.clone()
    positives[rows, better] = negatives[rows, worse] = True
    return positives, negatives


def draw_pairs(wanted: Tensor, source: PairSource, size: int, count: int) -> tuple[Tensor, Tensor]:
    """`truncated` follows the paper: the whole pool against what is left of it when the text is cut short."""
    if source == "truncated":
        return torch.ones_like(wanted).expand(count, -1), (~wanted).expand(count, -1)
    return equal_pairs(wanted, size, count)
