"""TF-IDF over noun phrases.

Rarity comes from wordfreq's English frequencies and not from the other texts of a call,
so a text gets the same result alone as in any batch.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from pydantic import PositiveInt

from keyset.extractors.base import Method, by_score
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.frequency import zipf
from keyset.text.patterns import chunks, group_by_stem
from keyset.text.stems import stem_word
from keyset.text.tagger import lexicon_tags
from keyset.text.tokens import tokenize

_ZIPF_OF_CERTAINTY = 9  # Zipf frequency is log10 of uses in a billion words


class TfIdfSettings(Settings):
    max_words: PositiveInt = 4


class TfIdf(Method):
    settings_type = TfIdfSettings

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        return [self._rank(text) for text in texts]

    def _rank(self, text: str) -> Iterable[Keyphrase]:
        """A phrase scores the sum, over its words, of count times -log10 probability in English."""
        tokens = tokenize(text)
        counts = Counter(map(stem_word, tokens.words))
        ranges = [each for each in chunks(tokens, lexicon_tags(tokens)) if each[1] - each[0] <= self.settings.max_words]
        candidates = group_by_stem(tokens, ranges)
        scores = [
            sum(counts[stem_word(word)] * (_ZIPF_OF_CERTAINTY - zipf(word)) for word in candidate.text.split())
            for candidate in candidates
        ]
        return by_score(candidates, scores, text)
