"""Where in a post the terms of a week's queries stand."""

from collections import defaultdict

from keyset.corpus.words import Words, plain, unaccented
from keyset.text.lexicon import LONGEST_WORD
from keyset.trends.coverage.matching import Likeness, likeness
from keyset.trends.coverage.queries import Reading, Term

_WORDS_REMEMBERED = 50_000


class Index:
    """Each distinct word is compared once, and only with the terms that it could be a form of.

    `readers` leads from a term to the queries that need it.
    """

    def __init__(self, wanted: dict[str, list[Reading]], words: Words) -> None:
        self._words = words
        self._known: dict[str, tuple[tuple[Term, Likeness], ...]] = {}
        self._by_sign: defaultdict[str, dict[Term, None]] = defaultdict(dict)
        self.readers: defaultdict[Term, list[tuple[str, Reading]]] = defaultdict(list)
        for query, ways in wanted.items():
            for reading in ways:
                for term in (term for side in reading.sides for term in side):
                    for sign in (*_signs(term.text), *_signs(term.key)):
                        self._by_sign[sign][term] = None
                    if term.needed:
                        self.readers[term].append((query, reading))

    def places(self, parts: list[str]) -> dict[Term, list[tuple[int, Likeness]]]:
        found: dict[Term, list[tuple[int, Likeness]]] = {}
        for at in range(1, len(parts), 2):
            if (terms := self._known.get(parts[at])) is None:
                terms = self._like(parts[at])
            for term, alike in terms:
                found.setdefault(term, []).append((at, alike))
        return found

    def _like(self, word: str) -> tuple[tuple[Term, Likeness], ...]:
        if len(word) > LONGEST_WORD:
            return ()
        if len(self._known) >= _WORDS_REMEMBERED:
            self._known.clear()
        like: tuple[tuple[Term, Likeness], ...] = ()
        if not self._by_sign.keys().isdisjoint(signs := _signs(unaccented(plain(word)))):
            terms = {term: None for sign in signs for term in self._by_sign.get(sign, ())}
            like = tuple((term, x) for term in terms if (x := likeness(word, term, self._words)))
        self._known[word] = like
        return like


def _signs(word: str) -> tuple[str, ...]:
    """Forms of a word share their opening, or like "Utd" and "United" their two ends."""
    return word[:3], f"{word[:1]}…{word[-1:]}", word.removesuffix("s")[:3]
