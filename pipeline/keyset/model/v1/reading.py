"""From a text to its candidate phrases."""

from dataclasses import dataclass

import numpy as np

from keyset.model.v1.features import describe
from keyset.model.v1.markup import mask_markup
from keyset.model.v1.phrases import Phrase, adjust_tags, find_phrases
from keyset.records import Keyphrase
from keyset.text.tagger import Tagger, lexicon_tags
from keyset.text.tokens import Tokens, tokenize


@dataclass(frozen=True, slots=True)
class Reading:
    """A text's tokens, tags and candidate phrases, with `features` (phrases, FEATURES)."""

    tokens: Tokens
    tags: str
    phrases: list[Phrase]
    features: np.ndarray

    def keyphrase(self, number: int, score: float) -> Keyphrase:
        """The phrase in its first spelling, with the occurrences that are spelled so."""
        tokens = self.tokens
        spans = [(tokens.starts[first], tokens.ends[stop - 1]) for first, stop in self.phrases[number].ranges]
        forms = [tokens.text[start:end].split() for start, end in spans]
        kept = tuple(span for span, form in zip(spans, forms, strict=True) if form == forms[0])
        return Keyphrase(" ".join(forms[0]), score, kept)


def read(text: str, tagger: Tagger = lexicon_tags, *, names: bool = False) -> Reading:
    tokens = tokenize(mask_markup(text))
    tags = adjust_tags(tokens, tagger(tokens))
    phrases = find_phrases(tokens, tags, names=names)
    return Reading(tokens, tags, phrases, describe(phrases, tokens, tags))
