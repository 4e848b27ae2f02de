"""YAKE. Its licence file says AGPL, so no other part of keyset imports it."""

import re
from collections.abc import Iterable, Sequence

from pydantic import Field, PositiveInt

from keyset.errors import require
from keyset.extractors.base import Method, Runtime
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.languages import ENGLISH, SERVED, Language, language
from keyset.text.spans import located

# The library reads a blank line as a space, so a phrase would run from a headline into the next field.
_UNSTOPPED_FIELD = re.compile(r"(?<=[^\s.!?])(?=[ \t\r]*\n[ \t\r]*\n)")
_STOP_LISTS = {"cs": "cz", "sr": "hr"}  # where the library's name differs


class YakeSettings(Settings):
    max_words: PositiveInt = 3
    deduplication: float = Field(0.9, gt=0, le=1)
    window: PositiveInt = 1


class Yake(Method):
    settings_type = YakeSettings
    languages = SERVED

    def __init__(self, settings: YakeSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self._yake = require("yake", extra="baselines")

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        return self.rank_in(language(ENGLISH), texts, top)

    def rank_in(self, language: Language, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        return [self._rank(text, top, language.code) for text in texts]

    def _rank(self, text: str, top: int, code: str) -> Iterable[Keyphrase]:
        """YAKE's time grows with the number asked for, so ask for more only when the first ones run out."""
        given, wanted = 0, top + 5
        parted = _UNSTOPPED_FIELD.sub(" .", text)
        while True:
            found = self._yake.KeywordExtractor(
                lan=_STOP_LISTS.get(code, code),
                n=self.settings.max_words,
                dedup_lim=self.settings.deduplication,
                window_size=self.settings.window,
                top=wanted,
            ).extract_keywords(parted)
            # For YAKE, lower is better.
            yield from (located(phrase, -score, text) for phrase, score in found[given:])
            if len(found) < wanted:
                return
            given, wanted = wanted, 3 * wanted
