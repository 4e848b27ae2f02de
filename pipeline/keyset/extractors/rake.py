"""RAKE, from rake-nltk."""

import re
from collections.abc import Iterable, Sequence

from pydantic import PositiveInt

from keyset.errors import require
from keyset.extractors.base import Method, Runtime
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.spans import located
from keyset.text.tokens import tokenize

_WORD = re.compile(r"\w+(?:[-'’&.]\w+)*|\S")


class RakeSettings(Settings):
    max_words: PositiveInt = 3


class Rake(Method):
    settings_type = RakeSettings

    def __init__(self, settings: RakeSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        # Given stop words and both splitters, the library needs none of NLTK's data.
        self._rake = require("rake_nltk", extra="baselines").Rake(
            stopwords=set(ENGLISH_STOP_WORDS),
            max_length=settings.max_words,
            include_repeated_phrases=True,
            sentence_tokenizer=lambda text: tokenize(text).sentence_texts(),
            # The library breaks phrases only at ASCII punctuation, so curly quotes and emoji become commas.
            word_tokenizer=lambda sentence: [word if word[0].isalnum() else "," for word in _WORD.findall(sentence)],
        )

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        return [self._rank(text) for text in texts]

    def _rank(self, text: str) -> Iterable[Keyphrase]:
        self._rake.extract_keywords_from_text(text)
        ranked = dict.fromkeys(self._rake.get_ranked_phrases_with_scores())
        return (located(phrase, score, text) for score, phrase in ranked)
