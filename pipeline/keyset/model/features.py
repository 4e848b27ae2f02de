"""All that the network reads of a batch, as arrays."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from keyset.encoders.onnx import OnnxEncoder, unit
from keyset.model.facts import Kind
from keyset.model.operations import summed
from keyset.model.spans import Spans, in_document, numbered
from keyset.model.states import closeness, word_states
from keyset.model.tokens import TokenBatch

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
    tokens: TokenBatch
    spans: Spans
    inputs: Inputs

    def vectors(self, phrases: np.ndarray) -> np.ndarray:
        """The unit vector of each of some phrases."""
        return unit(_weighted_sums(self.tokens, self.spans.first_members[phrases]))


FEATURES = (
    "log_count", "log_count_if_several_words", "occurs_once", "log_first_position", "relative_first_position",
    "in_first_sentence", "spread", "one_word", "two_words", "three_words", "words_beyond_three", "log_letters",
    "mean_log_word_count", "least_log_word_count", "most_log_word_count", "share_of_rarest_words_uses",
    "mean_zipf", "least_zipf", "first_zipf", "last_zipf", "cosine_with_document", "cosine_with_lead",
    "closest_word_to_document", "share_of_capitals", "is_acronym", "has_link", "words_in_lead", "log_document_length",
)  # fmt: skip


def _topics(tokens: TokenBatch, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each document's unit sum of its word vectors under the first of some `weights`, (tokens, sums).

    With it come each token's cosines, (tokens, sums), with all of its document's sums.
    """
    worded = np.flatnonzero(tokens.kind >= Kind.NUMBER)
    word, weights, vectors = tokens.word[worded], weights.take(worded, axis=0), tokens.words.vectors
    sums = np.empty((len(tokens.cleaned), weights.shape[1], vectors.shape[1]), dtype=np.float32)
    dots = np.empty_like(weights)
    # A product for each document is quick, and its shape, which decides how it rounds, is the same in any batch.
    for own, (start, stop) in zip(sums, pairwise(np.searchsorted(worded, tokens.boundaries).tolist()), strict=True):
        rows = vectors.take(word[start:stop], axis=0)
        np.dot(weights[start:stop].T, rows, out=own)
        np.dot(rows, own.T, out=dots[start:stop])
    lengths = _lengths(sums)
    cosines = np.zeros((len(tokens.word), weights.shape[1]), dtype=np.float32)
    cosines[worded] = dots / lengths.take(tokens.document[worded], axis=0)
    return sums[:, 0] / lengths[:, :1], cosines


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.maximum(np.sqrt(np.einsum("...d,...d->...", vectors, vectors)), 1e-9)


def _rarity(zipf: np.ndarray) -> np.ndarray:
    return _SMOOTHING / (_SMOOTHING + 10 ** (zipf - 9))


def _weighted_sums(tokens: TokenBatch, members: np.ndarray) -> np.ndarray:
    """Of the vectors of each row's words, by their rarity."""
    weighted = tokens.words.vectors * _rarity(tokens.words.facts["zipf"])[:, None]
    weighted[0] = 0
    return summed(weighted, (tokens.word * (tokens.kind >= Kind.NUMBER)).take(members.T).T)


def describe(tokens: TokenBatch, spans: Spans, encoder: OnnxEncoder | None = None) -> Reading:
    """`spans` must hold a phrase."""
    kind, zipf, document = tokens.kind, tokens.fact("zipf"), spans.document
    place = np.arange(len(kind)) - tokens.boundaries[tokens.document]
    key, earliest_use = numbered(in_document(tokens.fact("key"), tokens.document))
    uses, worded = np.bincount(key).astype(np.float32)[key], kind >= Kind.NUMBER
    rarity = _rarity(tokens.words.facts["zipf"]).take(tokens.word) * worded
    in_topic = rarity * (kind == Kind.CONTENT) / np.sqrt(uses)
    in_lead = in_topic * np.exp(place.astype(np.float32) / -_LEAD_TOKENS)
    topics, cosines = _topics(tokens, np.stack([in_topic, in_lead], axis=1))

    members, size = spans.first_members, spans.size[spans.earliest]
    words = np.maximum(summed(worded.astype(np.float32), members), 1)
    # A word's vector has a length of 1, so only the longer phrases need theirs added up.
    lengths, several = np.maximum(rarity[members[:, 0]], 1e-9), np.flatnonzero(size > 1)
    lengths[several] = _lengths(_weighted_sums(tokens, members.T.take(several, axis=1).T))
    # A token that is no word stands for the phrase's first, which changes no minimum.
    stand_ins = np.where(worded.take(members.T), members.T, members[:, 0])

    def total(values: np.ndarray) -> np.ndarray:
        return values.take(members.T).sum(axis=0)

    def mean(values: np.ndarray) -> np.ndarray:
        return total(values * worded.astype(np.float32)) / words

    def least(values: np.ndarray) -> np.ndarray:
        return values.take(stand_ins).min(axis=0)

    first, last, count = spans.first[spans.earliest], spans.last[spans.earliest], spans.count
    length = np.diff(tokens.boundaries)[document]
    log_uses = np.log(uses)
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
        np.log(total((tokens.fact("letters") + 1) * (tokens.word > 0))) - 2.5,
        mean(log_uses),
        least(log_uses),
        -least(-log_uses),
        np.minimum(count / least(uses), 1),
        mean(zipf) - 4,
        least(zipf) - 4,
        zipf[first] - 4,
        zipf[last] - 4,
        3 * total(rarity * cosines[:, 0]) / lengths - 1,
        3 * total(rarity * cosines[:, 1]) / lengths - 1,
        -3 * least(-cosines[:, 0]) - 1,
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
        features=np.array(columns, dtype=np.float32).T,
        document=document,
        topics=topics,
    )
    if encoder:
        states = word_states(tokens, encoder)
        close = np.stack([mean(closeness(states, weights, tokens)) for weights in (in_topic, in_lead)], axis=1)
        inputs = inputs._replace(states=states, closeness=(5 * close - 2).astype(np.float32))
    return Reading(tokens, spans, inputs)
