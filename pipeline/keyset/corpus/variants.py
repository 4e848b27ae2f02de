"""Which phrases are variants of one topic."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from keyset.corpus.acronyms import initials, is_short_form, letters
from keyset.corpus.mentions import Mentions, documents_of
from keyset.corpus.proposals import Proposals
from keyset.corpus.words import Words, split

# Beside a phrase of several words, these leave its subject as it was.
_LIGHT_AFTER = frozenset(
    "algorithm application approach architecture based community domain field framework literature method methodology "
    "model paradigm problem research researcher scheme solution strategy system task technique technology tool".split()
)
_LIGHT_BEFORE = frozenset(
    "classical conventional current different dr efficient existing mr mrs ms novel proposed recent traditional".split()
)
_AROUND_NAMES = frozenset("co corp corporation dr inc llc ltd mr mrs ms plc president senator sir".split())
_OF_ANY_STUDY = frozenset(
    "analysis article empirical experiment experimental extensive finding future new paper previous result study "
    "work".split()
)
_FRAGMENT_SHARE = 0.8
_MOST_EXTRA_WORDS = 2
_LEAST_SPELT_OUT, _LEAST_SHARED_CONTEXT = 0.15, 0.25


class Core(NamedTuple):
    """A phrase that opens or closes a longer one, and the keys of the other words."""

    number: int
    before: set[str]
    after: set[str]

    @property
    def is_light(self) -> bool:
        return self.before <= _LIGHT_BEFORE and self.after <= _LIGHT_AFTER


class Merged(NamedTuple):
    """A topic's phrases. `within` counts the times that a longer topic which holds it was a keyphrase."""

    members: list[int]
    within: int


def is_empty_talk(phrase: str, words: Words) -> bool:
    """Such as "novel framework" and "experimental results", which any abstract may hold."""
    return set(map(words.key, split(phrase)[1::2])) <= _LIGHT_AFTER | _LIGHT_BEFORE | _OF_ANY_STUDY


class Merger:
    """`names` holds the usual form of each phrase that was found. One in fewer than `least` documents is rare."""

    def __init__(
        self, proposals: Proposals, mentions: Mentions, matrix: csc_array, names: dict[int, str], least: int
    ) -> None:
        self._proposals, self._mentions, self._matrix, self._names = proposals, mentions, matrix, names
        self._words, self._least = mentions.finder.words, least
        self._documents = np.diff(matrix.indptr)

    def topics(self) -> dict[int, Merged]:
        """Each under the phrase that heads it."""
        chosen, parents = self._proposals.chosen, self._meanings()
        defined = {*parents, *parents.values()}
        real = {x for x in self._names if chosen[x] or x in defined or self._mentions.is_whole(x)}
        inner = {number: [core for core in self._cores(number) if core.number in real] for number in real}
        fragments = {core.number for x, cores in inner.items() for core in cores if self._is_fragment(core, x)}
        fragments -= defined
        within: Counter[int] = Counter()
        for number in real - fragments - parents.keys():
            cores = [core for core in inner[number] if core.number not in fragments]
            fitting = [core.number for core in cores if number not in defined and self._folds(number, core, defined)]
            if fitting:
                parents[number] = max(fitting, key=lambda core: (len(self._names[core]), -core))
            else:
                within.update({core.number: chosen[number] for core in cores if " " in self._names[core.number]})
        members = defaultdict(list)
        for number in sorted(real - fragments):
            head, seen = number, {number}
            while head in parents and parents[head] not in seen:
                seen.add(head := parents[head])
            members[head].append(number)
        return {head: Merged(phrases, within[head]) for head, phrases in members.items()}

    def _cores(self, number: int) -> Iterator[Core]:
        parts = split(self._names[number])
        for found, start, stop in self._mentions.finder.find(parts):
            core = Core(found, *(set(map(self._words.key, each)) for each in (parts[1:start:2], parts[stop + 1 :: 2])))
            is_other = found != number and self._mentions.counts_as(found, "".join(parts[start:stop]))
            if is_other and (core.is_light or not (core.before and core.after)):
                yield core

    def _is_fragment(self, core: Core, number: int) -> bool:
        """The word "York" is one if nearly all its documents say "New York"."""
        chosen = self._proposals.chosen
        is_enclosed = self._documents[number] >= max(_FRAGMENT_SHARE * self._documents[core.number], 2)
        return is_enclosed and chosen[number] >= chosen[core.number] and not (core.is_light and chosen[core.number])

    def _folds(self, number: int, core: Core, defined: set[int]) -> bool:
        name, extra = self._names[core.number], core.before | core.after
        if extra <= _AROUND_NAMES and self._is_name(name):
            return True
        # One word is too broad: a solar system is not solar, nor a language model a language.
        if " " not in name and core.number not in defined:
            return False
        # A longer name is another thing, as the New York Times is not New York.
        is_rare = self._documents[number] < self._least and not self._is_name(self._names[number])
        return core.is_light or (is_rare and len(extra) <= _MOST_EXTRA_WORDS)

    def _is_name(self, phrase: str) -> bool:
        return not any(word[0].islower() and not self._words.is_function(word) for word in phrase.split())

    def _meanings(self) -> dict[int, int]:
        """An acronym joins the phrase that defines it, or else the only one with its initials.

        The two must also be used together or in like documents: one text's "access point (AP)" is not every "AP".
        """
        by_initials = defaultdict(list)
        for number, name in self._names.items():
            if self._documents[number] >= self._least and self._proposals.chosen[number]:
                for each in initials(split(name)[1::2], self._words):
                    by_initials[each].append(number)
        guessed = {
            number: spelt[0]
            for number, name in self._names.items()
            if is_short_form(name) and len(letters(name)) >= 3 and len(spelt := by_initials[letters(name)]) == 1
        }
        rows, weights = self._matrix.tocsr(), np.log((self._matrix.shape[0] + 1) / np.maximum(self._documents, 1))

        def belong_together(acronym: int, phrase: int) -> bool:
            ours, theirs = documents_of(self._matrix, acronym), documents_of(self._matrix, phrase)
            if np.isin(ours, theirs).mean() >= _LEAST_SPELT_OUT:
                return True
            one, other = (rows[each].sum(axis=0) * weights for each in (np.setdiff1d(ours, theirs), theirs))
            for context in (one, other):
                context[[acronym, phrase, *(core.number for core in self._cores(phrase))]] = 0
            return bool(one @ other > _LEAST_SHARED_CONTEXT * np.linalg.norm(one) * np.linalg.norm(other))

        pairs = ((x, y) for x, y in (guessed | self._proposals.meanings).items() if y is not None and x != y)
        return {x: y for x, y in pairs if x in self._names and y in self._names and belong_together(x, y)}
