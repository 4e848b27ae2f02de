"""Phrases that a user never wants to see."""

from collections.abc import Iterable

from keyset.text.stems import stem_word
from keyset.text.tokens import tokenize


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem_word, tokenize(phrase).words))


class BlockList:
    """`phrase in block_list` is true if it holds a listed phrase as whole words, compared by stem."""

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._entries = frozenset(filter(None, map(_stems, phrases)))
        self._lengths = sorted({len(entry) for entry in self._entries})

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __contains__(self, phrase: str) -> bool:
        if not self._entries:
            return False
        stems = _stems(phrase)
        return any(stems[at : at + length] in self._entries for length in self._lengths for at in range(len(stems)))
