"""All that the network reads of a batch, as arrays."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from keyset.encoders.onnx import OnnxEncoder, unit
from keyset.model.spans import Spans, in_document
from keyset.model.states import closeness, word_states
from keyset.model.tokens import TokenBatch
from keyset.model.words import Kind

_SMOOTHING = 1e-3  # a word weighs a / (a + its probability)
_LEAD_TOKENS = 40


class Inputs(NamedTuple):
    """NumPy arrays, or the same as tensors in training: w words, t tokens, o occurrences, p phrases, d documents."""

    words: Any  # (w, ...)
    word: Any  # (t)
    context: Any  # (t, 3)
    is_text: Any  # (t, 1): 0 at a boundary
    members: Any  # (o, longest)
    last: Any  # (o)
    size: Any  # (o, 1)
    size_class: Any  # (o)
    joins: Any  # (t, 3): whether a token is a link, follows one, or neither
    parted: Any  # (t): 1 where punctuation keeps a token from going on with a noun phrase
    phrase: Any  # (o)
    count: Any  # (p)
    features: Any  # (p, FEATURES)
    document: Any  # (p)
    topics: Any  # (d, dimensions)
    states: Any = None  # (t, the encoder's dimensions)
    closeness: Any = None  # (p, 2): of its states to the document's, and to its lead's


@dataclass(frozen=True, slots=True)
class Reading:
    """`vectors` are the phrases' unit vectors."""

    tokens: TokenBatch
    spans: Spans
    vectors: np.ndarray
    inputs: Inputs


FEATURES = (
    "log_count", "log_count_if_several_words", "occurs_once", "log_first_position", "relative_first_position",
    "in_first_sentence", "spread", "one_word", "two_words", "three_words", "words_beyond_three", "log_letters",
    "mean_log_word_count", "least_log_word_count", "most_log_word_count", "share_of_rarest_words_uses",
    "mean_zipf", "least_zipf", "first_zipf", "last_zipf", "cosine_with_document", "cosine_with_lead",
    "closest_word_to_document", "share_of_capitals", "is_acronym", "has_link", "words_in_lead", "log_document_length",
)  # fmt: skip


def summed(rows: np.ndarray, members: np.ndarray) -> np.ndarray:
    """For each row of `members`, the sum of the `rows` that it lists. Zeros, which only pad, are passed over."""
    total = rows[members[:, 0]]
    for column in members.T[1:]:
        longer = np.flatnonzero(column)
        total[longer] += rows[column[longer]]
    return total


def _by_document(rows: np.ndarray, weights: np.ndarray, tokens: TokenBatch) -> np.ndarray:
    """Unit weighted sums."""
    edges = tokens.boundaries.tolist()
    return unit(np.array([np.einsum("t,td->d", weights[a:b], rows[a:b]) for a, b in pairwise(edges)]))


def _dots(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.einsum("nd,nd->n", one, other)


def describe(tokens: TokenBatch, spans: Spans, encoder: OnnxEncoder | None = None) -> Reading:
    """`spans` must hold a phrase."""
    kind, zipf, document = tokens.kind, tokens.fact("zipf"), spans.document
    place = np.arange(len(kind)) - tokens.boundaries[tokens.document]
    _, earliest_use, key, uses = np.unique(
        in_document(tokens.fact("key"), tokens.document), return_index=True, return_inverse=True, return_counts=True
    )
    uses, worded = uses[key].astype(np.float32), kind >= Kind.NUMBER
    rarity = (_SMOOTHING / (_SMOOTHING + 10 ** (zipf - 9)) * worded).astype(np.float32)
    in_topic = rarity * (kind == Kind.CONTENT) / np.sqrt(uses)
    in_lead = in_topic * np.exp(-place / _LEAD_TOKENS).astype(np.float32)
    token_vectors = tokens.words.vectors[tokens.word]
    topics, leads = (_by_document(token_vectors, weights, tokens) for weights in (in_topic, in_lead))

    members = spans.members[spans.earliest]
    vectors = unit(summed(token_vectors * rarity[:, None], members))
    held = worded[members.T]
    words = np.maximum(held.sum(axis=0), 1)

    def mean(values: np.ndarray) -> np.ndarray:
        return (values[members.T] * held).sum(axis=0) / words

    def least(values: np.ndarray) -> np.ndarray:
        return np.where(held, values[members.T], values[members[:, 0]]).min(axis=0)

    first, last, count = spans.first[spans.earliest], spans.last[spans.earliest], spans.count
    length = np.diff(tokens.boundaries)[document]
    log_uses, size = np.log(uses), spans.size[spans.earliest]
    columns = [
        np.log(count),
        np.log(count) * (size > 1),
        count == 1,
        np.log(place[first] + 10) - 4,
        place[first] / (length + 50),
        tokens.sentence[first] == tokens.sentence[tokens.boundaries[document] + 1],
        (spans.first[spans.earliest + count - 1] - first) / (length + 50),
        size == 1,
        size == 2,
        size == 3,
        np.maximum(size - 3, 0),
        np.log(summed(tokens.fact("letters") + 1, members)) - 2.5,
        mean(log_uses),
        least(log_uses),
        -least(-log_uses),
        np.minimum(count / least(uses), 1),
        mean(zipf) - 4,
        least(zipf) - 4,
        zipf[first] - 4,
        zipf[last] - 4,
        3 * _dots(vectors, topics[document]) - 1,
        3 * _dots(vectors, leads[document]) - 1,
        -3 * least(-_dots(token_vectors, topics[tokens.document])) - 1,
        np.bincount(spans.phrase, (tokens.fact("capital") & ~tokens.opens & ~tokens.in_title_case)[spans.last]) / count,
        (size == 1) & tokens.fact("upper")[first],
        words < size,
        mean(place[earliest_use[key]] < _LEAD_TOKENS),
        np.log(length) - 5,
    ]
    is_link = (kind == Kind.LINK) | (kind == Kind.FUNCTION)
    follows_link = np.append(False, is_link[:-1]) & ~is_link
    inputs = Inputs(
        words=tokens.words.inputs,
        word=tokens.word,
        context=np.stack(
            [tokens.opens, tokens.in_title_case, tokens.fact("capital") & ~tokens.opens & ~tokens.in_title_case], axis=1
        ).astype(np.float32),
        is_text=(tokens.word > 0).astype(np.float32)[:, None],
        members=spans.members,
        last=spans.last,
        size=spans.size.astype(np.float32)[:, None],
        size_class=np.minimum(spans.size, 6) - 1,
        joins=np.stack([is_link, follows_link, ~is_link & ~follows_link], axis=1).astype(np.float32),
        parted=((kind == Kind.MARK) | (np.roll(kind, 1) == Kind.MARK) | tokens.opens).astype(np.float32),
        phrase=spans.phrase,
        count=count.astype(np.float32),
        features=np.array(columns, dtype=np.float32).T.copy(),
        document=document,
        topics=topics,
    )
    if encoder:
        states = word_states(tokens, encoder)
        cosines = np.stack([mean(closeness(states, weights, tokens)) for weights in (in_topic, in_lead)], axis=1)
        inputs = inputs._replace(states=states, closeness=(5 * cosines - 2).astype(np.float32))
    return Reading(tokens, spans, vectors, inputs)
