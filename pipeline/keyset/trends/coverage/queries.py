"""The ways in which a post may write a query."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from keyset.corpus.acronyms import initials
from keyset.corpus.words import Words, is_acronym, plain, split, unaccented

Aliases = Mapping[tuple[str, ...], Sequence[str]]

_VERSUS = re.compile(r"(?<=\S)\s+(?:(?i:vs\.?|versus|contre|gegen)|v\.?|x|[-–])\s+(?=\w)")
_MOST_TERMS = 12
_MOST_READINGS = 100
_SHORTEST_PART, _COMMON_PART_ZIPF = 3, 3.5
_LINK_ZIPF = 6.5


class Term(NamedTuple):
    """A word of a query. One that is not `needed`, such as "the" or the year, may be absent from a post."""

    text: str
    key: str
    zipf: float
    needed: bool
    in_capitals: bool


class Reading(NamedTuple):
    """A fixture has two sides, and any other query one. A `respelt` reading counts only where a post has it whole.

    One that `is_guess` makes a query no more than probably covered.
    """

    sides: tuple[tuple[Term, ...], ...]
    respelt: bool = False
    is_guess: bool = False


def is_fixture(query: str) -> bool:
    return len(sides(query)) == 2


def sides(query: str) -> list[str]:
    """A lone letter parts two sides only in lower case: "Santos x Bahia", but not "GTA V cheats"."""
    return _VERSUS.split(query, maxsplit=1)


def loose_key(word: str, words: Words) -> str:
    """People search without accents or capitals."""
    return unaccented(words.key(unaccented(plain(word))))


def readings(query: str, words: Words, aliases: Aliases, year: int | None) -> list[Reading]:
    """The query as it is, with each alias in place, and with words joined, split or cut to initials."""
    found: dict[Reading, None] = {}
    whole = [sides(query), *map(sides, aliases.get(_keys(query, words), ()))]
    for parts in whole:
        choices = [list(_spellings(split(part)[1::2][:_MOST_TERMS], words, aliases)) for part in parts]
        for chosen in islice(product(*choices), _MOST_READINGS):
            terms = tuple(_terms(spelling, words, year) for spelling, _ in chosen)
            if all(terms):
                found[Reading(terms, any(respelt for _, respelt in chosen))] = None
    for spelling in _with_initials(split(query)[1::2][:_MOST_TERMS], words) if not is_fixture(query) else ():
        found[Reading((_terms(spelling, words, year),), is_guess=True)] = None
    return list(found)


def indexed(groups: Iterable[Sequence[str]], words: Words) -> Aliases:
    """From the words of each name to the other names of its thing."""
    aliases: dict[tuple[str, ...], list[str]] = {}
    for group in groups:
        for name in group:
            aliases.setdefault(_keys(name, words), []).extend(other for other in group if other != name)
    return aliases


def _keys(phrase: str, words: Words) -> tuple[str, ...]:
    return tuple(loose_key(word, words) for word in split(phrase)[1::2])


def _spellings(written: list[str], words: Words, aliases: Aliases) -> Iterator[tuple[list[str], bool]]:
    yield written, False
    for start, stop in combinations(range(len(written) + 1), 2):
        for other in aliases.get(_keys(" ".join(written[start:stop]), words), ()):
            yield [*written[:start], *split(other)[1::2], *written[stop:]], False
    for at, word in enumerate(written):
        if at + 1 < len(written) and not (words.is_function(word) or words.is_function(written[at + 1])):
            yield [*written[:at], plain(word) + plain(written[at + 1]), *written[at + 2 :]], True
        for cut in range(_SHORTEST_PART, min(len(word), 30) - _SHORTEST_PART + 1):
            if min(words.zipf(word[:cut]), words.zipf(word[cut:])) >= _COMMON_PART_ZIPF:
                yield [*written[:at], word[:cut], word[cut:], *written[at + 1 :]], True


def _with_initials(written: list[str], words: Words) -> Iterator[list[str]]:
    """Two letters could stand for too many names, so they need the rest of a query beside them."""
    for start, stop in combinations(range(len(written) + 1), 2):
        run = written[start:stop]
        if 2 + (len(run) == len(written)) <= len(run) <= 4 and all(map(str.isalpha, run)):
            for letters in sorted(initials(run, words)):
                if len(letters) > 2 or not words.is_function(letters):
                    yield [*written[:start], letters.upper(), *written[stop:]]


def _terms(written: Sequence[str], words: Words, year: int | None) -> tuple[Term, ...]:
    years = {str(year + offset) for offset in (-1, 0, 1)} if year else set()

    def is_link(word: str) -> bool:
        return words.zipf(word) >= _LINK_ZIPF and not is_acronym(word) and words.tag(word) not in "WM"

    optional = [word in years or is_link(word) for word in written]
    return tuple(
        Term(
            unaccented(plain(word)),
            loose_key(word, words),
            words.zipf(word),
            all(optional) or not spare,
            is_acronym(word),
        )
        for word, spare in zip(written, optional, strict=True)
    )
