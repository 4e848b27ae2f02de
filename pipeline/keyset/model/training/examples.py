"""Labelled texts as batches of tensors."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from keyset.encoders.onnx import OnnxEncoder
from keyset.model.batches import batches, gold_numbers
from keyset.model.facts import Kind
from keyset.model.features import Inputs, describe
from keyset.model.network import BEGINS, GOES_ON, OUTSIDE
from keyset.model.spans import grouped, plausible
from keyset.model.tokens import TokenBatch, tokenize
from keyset.model.words import Dictionary
from keyset.records import Span
from keyset.text.languages import scoring_stems

UNKNOWN = -1
_CHARACTERS_PER_BATCH = 9_000
_SENTENCE_WEIGHT = 0.15
_SMALL_WORDS = frozenset("a an the of in on at to for and or by as".split())


@dataclass(frozen=True)
class Example:
    """A text with its `gold` stems, its `noun_phrases`, or both. Keywords `by_authors` get weights of their own."""

    text: str
    gold: tuple[str, ...] = ()
    noun_phrases: tuple[Span, ...] | None = None
    weight: float = 1
    by_authors: bool = False
    shows_size: bool = True


@dataclass(frozen=True)
class Batch:
    """`targets` weighs each gold phrase, and `chunks` holds each token's class.

    `sizes` counts each document's gold that can be found, and is 0 where that says nothing of a set's size.
    """

    inputs: Inputs
    targets: np.ndarray
    chunks: np.ndarray
    by_authors: np.ndarray
    sizes: np.ndarray


def bracketed(line: str, language: str, chooser: random.Random) -> Example:
    """From "[Port strike] delays [grain shipments]".

    The noun phrases are gold too, with a small weight, but for half of the lone common nouns: they say less.
    """
    text, spans = "", []
    for at, part in enumerate(re.split(r"[\[\]]", line)):
        if at % 2:
            spans.append((len(text), len(text) + len(part)))
        text += part
    telling = [
        text[start:end]
        for start, end in spans
        if " " in text[start:end] or (start and text[start].isupper()) or chooser.random() < 0.5
    ]
    gold = tuple(dict.fromkeys(scoring_stems(phrase, language) for phrase in telling))
    return Example(text, gold, tuple(spans), _SENTENCE_WEIGHT, shows_size=False)


def recased(example: Example, chooser: random.Random) -> Example:
    """The same text as a headline or a transcript would have it, so that the network does not lean on capitals."""
    kept = chooser.choice([_SMALL_WORDS, _SMALL_WORDS, frozenset()])

    def titled(match: re.Match[str]) -> str:
        return match[0] if match[0] in kept else match[0].capitalize()

    kind = chooser.random()
    text = re.sub(r"(?<![\w'’])[a-z]+", titled, example.text)
    text = text if kind < 0.7 else example.text.lower() if kind < 0.93 else example.text.upper()
    return replace(example, text=text.removesuffix(".")) if len(text) == len(example.text) else example


def _chunks(tokens: TokenBatch, examples: Sequence[Example]) -> np.ndarray:
    classes = np.full(len(tokens.word), UNKNOWN)
    for at, example in enumerate(examples):
        if example.noun_phrases is None:
            continue
        first, stop = tokens.boundaries[at] + 1, tokens.boundaries[at + 1]
        offset = tokens.ends[first - 1]
        pairs = zip(
            (tokens.starts[first:stop] - offset).tolist(), (tokens.ends[first:stop] - offset).tolist(), strict=True
        )
        starts = np.array([tokens.cleaned[at].original(*pair)[0] for pair in pairs])
        classes[first:stop] = OUTSIDE
        for start, end in example.noun_phrases:
            held = first + np.flatnonzero((starts >= start) & (starts < end))
            classes[held] = GOES_ON
            classes[held[:1]] = BEGINS
    classes[(classes != UNKNOWN) & (tokens.kind == Kind.MARK)] = OUTSIDE
    return classes


def training_batches(
    examples: Sequence[Example], dictionary: Dictionary, encoder: OnnxEncoder | None, seed: int
) -> list[Batch]:
    shuffled = random.Random(seed).sample(list(examples), len(examples))
    made = []
    for part in batches(shuffled, [len(each.text) for each in shuffled], _CHARACTERS_PER_BATCH):
        tokens = tokenize([each.text for each in part], dictionary)
        spans = grouped(tokens, *plausible(tokens))
        if not len(spans.first):
            continue
        hits = gold_numbers(tokens, spans, [each.gold for each in part], dictionary.language.code) >= 0
        found = np.bincount(spans.document, hits, len(part))
        # A document with few phrases to find says less than one with many.
        weights = np.array([each.weight for each in part]) / np.sqrt(8 * np.maximum(found, 1))
        inputs = describe(tokens, spans, encoder).inputs
        if encoder:
            inputs = inputs._replace(states=inputs.states.astype(np.float16))  # all batches are in memory at once
        targets = (hits * weights[spans.document]).astype(np.float32)
        sizes = (found * [each.shows_size for each in part]).astype(np.float32)
        made.append(Batch(inputs, targets, _chunks(tokens, part), np.array([each.by_authors for each in part]), sizes))
    return made
