"""Phrases that a user never wants to see."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from keyset.text.lexicon import usual_tag
from keyset.text.stems import stem_word
from keyset.text.tokens import tokenize

_JOINERS = re.compile("[-‐‑–/]")


@lru_cache(maxsize=50_000)
def _word_key(word: str) -> tuple[str, int]:
    """The same for a singular and its plural. By stem alone, "news" would block "new", and "university" "universe"."""
    word = unicodedata.normalize("NFC", word)
    singular = word.removesuffix("s") if usual_tag(word, False) in "SZ" else word
    base = singular.removesuffix("e")  # as long in "taxes" and "cities" as in "tax" and "city"
    return stem_word(base if base.endswith("s") else word), len(base)


def _keys(phrase: str) -> tuple[tuple[str, int], ...]:
    return tuple(_word_key(part) for word in tokenize(phrase).words for part in _JOINERS.split(word.lower()) if part)


class BlockList:
    """`phrase in block_list` is true if it holds a listed phrase as whole words, whatever their case and number.

    A hyphen or a slash parts words as a space does.
    """

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._entries = frozenset(filter(None, map(_keys, phrases)))
        self._lengths = sorted({len(entry) for entry in self._entries})

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __contains__(self, phrase: str) -> bool:
        if not self._entries:
            return False
        keys = _keys(phrase)
        return any(keys[at : at + length] in self._entries for length in self._lengths for at in range(len(keys)))
