"""Phrases that a user never wants to see."""

import re
from collections.abc import Iterable

from keyset.text.caching import word_cache
from keyset.text.languages import ENGLISH, Language, language

_JOINERS = re.compile("[-‐‑–/]")
_JOINERS_AND_ELISIONS = re.compile("[-‐‑–/'’]")


@word_cache
def _word_key(word: str, language: Language) -> str:
    return language.key(word)


def _keys(phrase: str, language: Language) -> tuple[str, ...]:
    from keyset.text.tokens import tokenize  # its pattern is slow to compile, and most runs block nothing

    joiners = _JOINERS_AND_ELISIONS if language.elides else _JOINERS
    parts = (part for word in tokenize(phrase).words for part in joiners.split(word) if part)
    return tuple(_word_key(part, language) for part in parts)


class BlockList:
    """`phrase in block_list` is true if it holds a listed phrase as whole words, whatever their case and number.

    A hyphen or a slash parts words as a space does.
    """

    def __init__(self, phrases: Iterable[str] = (), code: str = ENGLISH) -> None:
        self._phrases, self._language = tuple(phrases), language(code)
        self._entries = frozenset(filter(None, (_keys(phrase, self._language) for phrase in self._phrases)))
        self._lengths = sorted({len(entry) for entry in self._entries})
        self._translations = {self._language.code: self}

    def read_as(self, code: str) -> "BlockList":
        """The same list, with another language's variants."""
        if code not in self._translations:
            self._translations[code] = BlockList(self._phrases, code)
        return self._translations[code]

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __contains__(self, phrase: object) -> bool:
        if not self._entries or not isinstance(phrase, str):
            return False
        keys = _keys(phrase, self._language)
        return any(keys[at : at + length] in self._entries for length in self._lengths for at in range(len(keys)))
