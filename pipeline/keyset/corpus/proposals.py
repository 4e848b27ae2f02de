"""The phrases that might be topics: those that the extractor chose, their shared cores, and defined acronyms."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from keyset.corpus.acronyms import definitions, is_short_form
from keyset.corpus.words import HYPHENS, Words, split
from keyset.records import Keyphrase

_MOST_HELD, _MOST_KEPT = 400_000, 60_000
_LONGEST_PHRASE = 100
_ONE_MEANING = 0.75
_AFTER_LOWER_CASE = re.compile(r"\b[a-z]+,? $")


@dataclass(frozen=True)
class Proposals:
    """A phrase is known by its place in `phrases`. `chosen` counts the documents that had it as a keyphrase.

    `names` are written with a capital, though an ordinary word has the same letters: "Apple", "Windows".
    `meanings` leads from an acronym to the phrase by which the corpus defines it, or to None if it has several.
    """

    phrases: list[str]
    numbers: dict[str, int]
    chosen: list[int]
    names: set[int]
    meanings: dict[int, int | None]


class Proposer:
    """Past a limit, the phrases that were chosen least are forgotten, so memory does not grow with the corpus."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._chosen: Counter[str] = Counter()
        self._written: dict[str, str] = {}
        self._as_name: Counter[str] = Counter()
        self._defined: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, text: str, keyphrases: Sequence[Keyphrase]) -> None:
        for key, phrase in {self._words.phrase_key(each.text): each for each in keyphrases}.items():
            if key and len(phrase.text) <= _LONGEST_PHRASE:
                self._chosen[key] += 1
                self._written.setdefault(key, phrase.text)
                if phrase.text.isalpha() and (evidence := _name_evidence(text, phrase)):
                    self._as_name[key] += evidence
        for acronym, meaning in set(definitions(text, self._words)):
            if len(self._defined) < _MOST_KEPT:
                self._defined[acronym.removesuffix("s")][meaning] += 1
        if len(self._chosen) > _MOST_HELD:
            self._keep(_MOST_HELD // 2)

    def proposals(self) -> Proposals:
        self._keep(_MOST_KEPT)
        written, key = dict(self._written), self._words.phrase_key
        cores = Counter(core for phrase in self._written.values() for core in set(self._cores(phrase)))
        by_key: Counter[str] = Counter()
        for core, count in sorted(cores.items()):
            by_key[key(core)] += count
            if by_key[key(core)] >= 2:
                written.setdefault(key(core), core)
        senses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for acronym, phrases in sorted(self._defined.items()):
            for phrase, count in sorted(phrases.items()):
                # Where "map" is a keyphrase, the key of "MAP" is taken.
                if is_short_form(written.get(key(acronym), acronym)) and (
                    key(acronym) in written or key(phrase) in written
                ):
                    written.setdefault(key(acronym), acronym)
                    written.setdefault(key(phrase), phrase)
                    senses[key(acronym)][key(phrase)] += count
        numbers = {each: number for number, each in enumerate(written)}
        meanings: dict[int, int | None] = {}
        for acronym, counts in senses.items():
            ((meaning, count),) = counts.most_common(1)
            meanings[numbers[acronym]] = numbers[meaning] if count >= _ONE_MEANING * counts.total() else None
        names = {numbers[each] for each, evidence in self._as_name.items() if evidence >= 2}
        return Proposals(list(written.values()), numbers, [self._chosen[each] for each in written], names, meanings)

    def _cores(self, phrase: str) -> Iterator[str]:
        """The "visual analytics" of "visual analytics system"."""
        parts = split(phrase)
        for at in range(4, len(parts) - 2, 2):
            if parts[at] not in HYPHENS and not self._words.is_function(parts[at - 1]):
                yield "".join(parts[1:at]).lower()
        for at in range(2, len(parts) - 4, 2):
            if parts[at] not in HYPHENS and not self._words.is_function(parts[at + 1]):
                yield "".join(parts[at + 1 : -1]).lower()
        if len(parts) > 3 and is_short_form(parts[1]):
            yield parts[1]

    def _keep(self, size: int) -> None:
        self._chosen = Counter(dict(heapq.nlargest(size, self._chosen.items(), key=lambda pair: pair[1])))
        self._written = {key: self._written[key] for key in self._chosen}
        self._as_name = Counter({key: count for key, count in self._as_name.items() if key in self._chosen})


def _name_evidence(text: str, phrase: Keyphrase) -> int:
    """A capital within a sentence speaks for a name, and lower case more loudly against."""
    if phrase.text.islower():
        return -4
    return any(_AFTER_LOWER_CASE.search(text[max(0, start - 20) : start]) for start, _ in phrase.spans)
