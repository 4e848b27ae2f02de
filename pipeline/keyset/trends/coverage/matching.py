"""How well one post matches one reading of a query."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from keyset.corpus.words import HYPHENS, Words, is_acronym, plain, unaccented, within_phrase
from keyset.trends.coverage.queries import Reading, Term, loose_key

_ENDINGS = ("ing", "ings", "ed", "ion", "ions", "ment", "ments", "s")
_VOWELS = re.compile("[aeiou]")
_ANY_FIXTURE = re.compile(r" vs?\.? | \d+[-–]\d+ [A-Z]")
_OPENS_SENTENCE = re.compile(r"[.!?:|\n‘“\"–—]| '| - ")
_NEARBY_WORDS, _MOST_PLACES = 20, 50
_DISTINCTIVE_ZIPF = 5.0
_COMMON_ZIPF = 4.5
_RARE_NAME_ZIPF = 4.0


class Likeness(IntEnum):
    """Of a post's word and a query's."""

    NONE = 0
    SHORTENED = 1  # "Man" and "Manchester", which counts only within a whole name
    RELATED = 2  # one stem, or one letter apart
    SAME = 3


class Strength(IntEnum):
    NONE = 0
    PART = 1  # some of the words, which may be enough if they are the telling ones
    LIKELY = 2
    SURE = 3


class Match(NamedTuple):
    """`held` are the terms that a post has, if it has only some."""

    strength: Strength
    held: frozenset[Term] = frozenset()


Places = Mapping[Term, Sequence[tuple[int, Likeness]]]


def likeness(word: str, term: Term, words: Words) -> Likeness:
    text = unaccented(plain(word))
    if loose_key(word, words) == term.key:
        return Likeness.NONE if term.in_capitals and words.is_function(word) else Likeness.SAME  # "US" is not "us"
    if text[:1] != term.text[:1] or not (text.isalpha() and term.text.isalpha()):
        return Likeness.NONE
    short, long = (text, term.text) if len(text) <= len(term.text) else (term.text, text)
    if len(short) >= 3 and len(long) >= len(short) + 2 and not word.islower():
        opening = short.removesuffix("s") if len(short) > 5 else short  # "Wolves"
        if long.startswith(opening) or _is_contraction(short, long):
            return Likeness.SHORTENED
    # "Flooding" is a form of "flood", but "university" none of "universe".
    if len(short) >= 4 and (long.endswith(_ENDINGS) or not words.english) and words.stem(short) == words.stem(long):
        return Likeness.RELATED
    is_respelt_name = len(short) >= 7 and not word.islower() and Levenshtein.distance(short, long, score_cutoff=1) <= 1
    return Likeness.RELATED if is_respelt_name else Likeness.NONE


def _is_contraction(short: str, long: str) -> bool:
    if short[-1] != long[-1] or len(_VOWELS.findall(short[1:])) > (len(short) > 4):
        return False
    letters = iter(long)
    return all(letter in letters for letter in short)


class Wording:
    """A post's words with the gaps between them, as `split` gives them. A word's place is its odd index."""

    def __init__(self, parts: list[str], words: Words) -> None:
        self._parts, self._words = parts, words

    def match(self, reading: Reading, places: Places) -> Match:
        if reading.respelt and not all(self._whole(side, places) for side in reading.sides):
            return Match(Strength.NONE)
        found = [self._side(side, places, alone=len(reading.sides) == 1) for side in reading.sides]
        if reading.is_guess:
            as_initials = (x for term in reading.sides[0] if term.in_capitals for x, _ in places.get(term, ()))
            is_whole = found[0].strength == Strength.SURE and any(is_acronym(self._parts[at]) for at in as_initials)
            return Match(Strength.LIKELY if is_whole else Strength.NONE)
        if len(found) == 1:
            return found[0]
        weakest, strongest = sorted(each.strength for each in found)
        # "Leicester 1-0 Wolves" is likely "Leicester City vs Wolves".
        if weakest == Strength.PART and strongest == Strength.SURE:
            held = min(found, key=lambda each: each.strength).held
            opens = any(side[0] in held and side[0].zipf < _DISTINCTIVE_ZIPF for side in reading.sides)
            if opens:
                return Match(Strength.LIKELY)
        # "Gallen wins by knockout" may tell of "Gallen vs Huni", but a post on another fixture does not.
        if weakest <= Strength.PART and strongest == Strength.SURE and not _ANY_FIXTURE.search("".join(self._parts)):
            side = reading.sides[found[1].strength == Strength.SURE]
            return Match(Strength.NONE, frozenset(term for term in side if term.needed))
        return Match(weakest if weakest > Strength.PART else Strength.NONE)

    def _side(self, terms: Sequence[Term], places: Places, *, alone: bool) -> Match:
        needed = [term for term in terms if term.needed]
        if len(terms) > 1 and (whole := self._whole(terms, places)):
            return Match(whole)
        if len(needed) == 1:
            strength = max((self._one_word(*each, alone) for each in places.get(needed[0], ())), default=Strength.NONE)
            # "A-League" is not any league.
            is_bare = not terms[0].needed and needed[0].zipf >= _COMMON_ZIPF
            return Match(Strength.NONE if is_bare else strength)
        held = {
            term: found
            for term in needed
            if (found := [each for each in places.get(term, ()) if self._counts(*each, term, terms, places)])
        }
        if len(held) == len(needed):
            return Match(self._scattered(held))
        if len(held) == 1:
            ((term, found),) = held.items()
            if not any(self._stands_alone(at, term) for at, _ in found):
                return Match(Strength.NONE, frozenset(held))
            if len(needed) == 2 and self._stands_for_person(term, *needed):
                return Match(Strength.LIKELY)
            if term == needed[0] and self._words.is_name(needed[-1].text.title(), capital_tells=False):
                return Match(Strength.NONE, frozenset(held))  # a common first name
        return Match(Strength.PART if held else Strength.NONE, frozenset(held))

    def _scattered(self, held: Places) -> Strength:
        """All the words are there, but not side by side. Two everyday ones, as in "New World", prove little."""
        same = [[at for at, alike in found if alike == Likeness.SAME][:_MOST_PLACES] for found in held.values()]
        close = any(all(any(abs(at - start) <= 2 * _NEARBY_WORDS for at in ats) for ats in same) for start in same[0])
        if min(term.zipf for term in held) < _DISTINCTIVE_ZIPF:
            return Strength.SURE if close else Strength.LIKELY
        in_no_name = all(any(not self._is_name(at) for at, _ in found) for found in held.values())
        return Strength.LIKELY if len(held) > 2 or (close and in_no_name) else Strength.NONE

    def _stands_alone(self, at: int, term: Term) -> bool:
        """One word speaks for a query only as a whole name, or as a noun that is not common."""
        if unaccented(plain(self._parts[at])) != term.text:
            return False
        if self._is_name(at):
            return not (self._other_name(at, -2) or self._other_name(at, 2))
        return term.zipf < _COMMON_ZIPF and self._words.tag(term.text) in "NSP"

    def _stands_for_person(self, term: Term, first: Term, last: Term) -> bool:
        """A headline names a person by surname alone, or by a first name that few have."""
        is_name = [self._words.is_name(each.text.title(), capital_tells=False) for each in (first, last)]
        if term == last:
            return is_name[1] and (is_name[0] or (last.zipf < _RARE_NAME_ZIPF and first.zipf < _COMMON_ZIPF))
        return all(is_name) and first.zipf < _RARE_NAME_ZIPF

    def _whole(self, terms: Sequence[Term], places: Places) -> Strength:
        """The terms stand side by side. A year at the end may be missing."""
        terms = terms[:-1] if len(terms) > 2 and not terms[-1].needed else terms
        best, later = Strength.NONE, [dict(places.get(term, ())) for term in terms]
        for start in later[0]:
            alike = [found.get(start + 2 * step, Likeness.NONE) for step, found in enumerate(later)]
            ats = range(start, start + 2 * len(terms), 2)
            if all(alike) and all(within_phrase(self._parts[at - 1]) or min(alike) == Likeness.SAME for at in ats[1:]):
                if Likeness.SHORTENED not in alike:
                    best = max(best, Strength.SURE if min(alike) == Likeness.SAME else Strength.LIKELY)
                elif len(terms) > 1 and not any(self._parts[at].islower() for at in ats):
                    best = Strength.SURE
        return best

    def _one_word(self, at: int, alike: Likeness, alone: bool) -> Strength:
        """A lone word may be part of something else: "prime minister", "Chelsea Handler"."""
        word, after = self._parts[at], self._neighbour(at, 2)
        if alike != Likeness.SAME:
            return Strength.LIKELY if self._is_name(at) and (alike == Likeness.RELATED or not alone) else Strength.NONE
        if not alone or is_acronym(word):
            return Strength.SURE
        after = "" if word.endswith(("'s", "’s")) or is_acronym(after) else after
        in_longer_name = bool(after) and self._is_name(at + 2)
        if self._is_name(at) and not in_longer_name:
            return Strength.SURE
        next_tag, zipf = self._words.tag(after) if after else "X", self._words.zipf(word)
        if self._words.tag(word) == "J" and (in_longer_name or next_tag in "NSJ"):
            return Strength.NONE
        is_doubtful = in_longer_name or zipf >= _DISTINCTIVE_ZIPF or (next_tag == "N" and zipf >= _COMMON_ZIPF)
        return Strength.LIKELY if is_doubtful else Strength.SURE

    def _counts(self, at: int, alike: Likeness, term: Term, terms: Sequence[Term], places: Places) -> bool:
        """The "Michael" of "Michael Stipe" is no part of "Michael Collins"."""
        if alike == Likeness.SHORTENED:
            return False
        if not self._is_name(at) or is_acronym(self._parts[at]):
            return True
        ours = {place for each in terms for place, _ in places.get(each, ())[:_MOST_PLACES]}
        steps = [2] if term == terms[0] else [-2] if term == terms[-1] else [-2, 2]
        return not any(at + step not in ours and self._other_name(at, step) for step in steps)

    def _other_name(self, at: int, step: int) -> bool:
        """A title before a name, as in "President Biden", leaves it the same name."""
        word = self._neighbour(at, step)
        if not word or is_acronym(word) or self._parts[min(at, at + step)].endswith(("'s", "’s")):
            return False
        return self._is_name(at + step) if step > 0 else self._words.is_name(word, capital_tells=False)

    def _neighbour(self, at: int, step: int) -> str:
        gap = self._parts[at + step // 2]
        return self._parts[at + step] if 0 < at + step < len(self._parts) and (gap == " " or gap in HYPHENS) else ""

    def _is_name(self, at: int) -> bool:
        opens = at == 1 or bool(_OPENS_SENTENCE.search(self._parts[at - 1]))
        return self._words.is_name(self._parts[at], capital_tells=not opens and not self._in_title_case)

    @cached_property
    def _in_title_case(self) -> bool:
        long = [word for word in self._parts[1:60:2] if len(word) > 3 and word.isalpha()]
        return len(long) >= 4 and not any(map(str.islower, long))
