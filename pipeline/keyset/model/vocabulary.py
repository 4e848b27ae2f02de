"""A list of terms, found in a batch by their hashes, so that its length hardly matters."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from keyset.model.facts import BOUNDARY, LINE_END, MULTIPLIER, Kind, hashed
from keyset.model.spans import Ranges
from keyset.model.tokens import TokenBatch, token_pattern
from keyset.text.languages import Language

_LONGEST_TERM = 20  # tokens


class Vocabulary:
    """A term matches in any letter case and number, and a hyphen counts as a space."""

    def __init__(self, terms: Iterable[str], language: Language) -> None:
        split, word_hash = token_pattern(language.elides).findall, cache(lambda word: hashed(word, language))
        found, self._longest = [], 1
        for term in terms:
            total, size = 0, 0
            for key, shift in map(word_hash, split(term.rstrip())):
                total = (total * shift + key) % 2**64
                size += 1 if shift == MULTIPLIER else 4  # a text may have spaces where the term has hyphens
            found.append(total)
            self._longest = min(max(self._longest, size), _LONGEST_TERM)
        self.hashes = np.array(found, dtype=np.uint64)
        self._order = np.argsort(self.hashes, kind="stable")
        self._sorted = self.hashes[self._order]

    def numbers(self, hashes: np.ndarray) -> np.ndarray:
        """The first term with each hash, or -1."""
        if not len(self._sorted):
            return np.full(len(hashes), -1)
        places = np.minimum(np.searchsorted(self._sorted, hashes), len(self._sorted) - 1)
        return np.where(self._sorted[places] == hashes, self._order[places], -1)

    def occurrences(self, tokens: TokenBatch) -> Ranges:
        key, shift = tokens.fact("key"), tokens.fact("shift")
        is_break = np.array([word in (BOUNDARY, LINE_END) for word in tokens.words.texts])[tokens.word]
        first = np.flatnonzero(~is_break & (key != 0))
        total, most = np.zeros(len(first), dtype=np.uint64), tokens.kind[first]
        firsts, sizes = [], []
        for size in range(1, self._longest + 1):
            alive = ~is_break[first + size - 1]
            first = first[alive]
            last = first + size - 1
            total, most = total[alive] * shift[last] + key[last], np.maximum(most[alive], tokens.kind[last])
            # The term "IT" is not the word "it".
            listed = (self.numbers(total) >= 0) & (key[last] != 0) & ((most >= Kind.NUMBER) | (size > 1))
            firsts.append(first[listed])
            sizes.append(np.full(listed.sum(), size))
        return np.concatenate(firsts), np.concatenate(sizes)
