"""RAKE, from rake-nltk."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from pydantic import PositiveInt

from keyset.errors import require
from keyset.extractors.base import Method, Runtime
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.languages import ENGLISH, SERVED, Language, language
from keyset.text.spans import located
from keyset.text.tokens import tokenize

_WORD = re.compile(r"\w+(?:[-'’&.]\w+)*|\S")
_ELIDED_WORD = re.compile(r"\w+(?:[-&.]\w+)*|\S")
_STOP_WORDS = 150


class RakeSettings(Settings):
    max_words: PositiveInt = 3


class Rake(Method):
    settings_type = RakeSettings
    languages = SERVED

    def __init__(self, settings: RakeSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self._library = require("rake_nltk", extra="baselines")

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        return self.rank_in(language(ENGLISH), texts, top)

    def rank_in(self, language: Language, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        words = _ELIDED_WORD if language.elides else _WORD
        # Given stop words and both splitters, the library needs none of NLTK's data.
        rake = self._library.Rake(
            stopwords=_stop_words(language),
            max_length=self.settings.max_words,
            include_repeated_phrases=True,
            sentence_tokenizer=lambda text: tokenize(text).sentence_texts(),
            # The library breaks phrases only at ASCII punctuation, so curly quotes and emoji become commas.
            word_tokenizer=lambda sentence: [word if word[0].isalnum() else "," for word in words.findall(sentence)],
        )
        return [_ranked(rake, text) for text in texts]


def _ranked(rake: Any, text: str) -> Iterable[Keyphrase]:
    rake.extract_keywords_from_text(text)
    ranked = dict.fromkeys(rake.get_ranked_phrases_with_scores())
    return (located(phrase, score, text) for score, phrase in ranked)


@cache
def _stop_words(language: Language) -> set[str]:
    """scikit-learn's for English, and the commonest words of any other language."""
    if language.code == ENGLISH:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return set(ENGLISH_STOP_WORDS)
    from wordfreq import top_n_list

    return set(top_n_list(language.word_list or language.code, _STOP_WORDS, "small"))
