"""The candidates of `keyset` and `fast`: noun phrases, and the likely spans inside and around them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from keyset.text.frequency import zipf
from keyset.text.lexicon import usual_tag
from keyset.text.stems import stem_word
from keyset.text.tokens import Tokens

Range = tuple[int, int]

MAX_WORDS = 6
_LONGEST_REMEMBERED = 12
# How a span stands to the noun phrases around it.
_WHOLE, _WITH_PARTICIPLE, _END_OF_LONG = "whole", "with a participle", "the end of a long one"
_AFTER_ADJECTIVE, _FRAGMENT = "after an adjective", "a fragment"
_RUN = re.compile("[NSPJGD]+")
_CHUNK = re.compile("[NSPJ]+")
_NAME = re.compile("P+")
# "Bank of England" and "Parkinson's disease"
_LINKED_NAME = re.compile("(?<!P)P{1,3}(?P<link>F(?=P)|O)(?:P{1,2}|[NS])(?![NSP])")
_WEEKDAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow".split())
_NUMBERED = frozenset(
    "january february march april may june july august september october november december jan feb aug sept oct nov "
    "dec figure table section chapter page theorem lemma equation".split()
)
_MEASURES = frozenset({"percent", "cent", "pct", "million", "millions", "billion", "billions", "thousands", "hundreds"})
_DAYS_AND_MEASURES = _WEEKDAYS | _MEASURES
_COMMON = 4.5  # the Zipf frequency above which an adjective is more often comment than part of a term


@dataclass(slots=True)
class Phrase:
    """Every occurrence of one run of stems. `whole` counts those that are a full noun phrase, and `free` those
    that cut through none."""

    stems: tuple[str, ...]
    ranges: list[Range]
    whole: int = 0
    free: int = 0
    name: bool = False
    likely_part: bool = False


def adjust_tags(tokens: Tokens, tags: str) -> str:
    """Join a number to its name ("S&P 500"), and part days and amounts from nouns ("told the jury Monday")."""
    words = tokens.words
    adjusted = list(tags)
    for match in re.finditer("(?<=P)C(?![NSPJC])", tags):
        at = match.start()
        is_label = words[at].isdigit() and len(words[at]) <= 4 and words[at + 1 : at + 2] != ["%"]
        if (
            is_label
            and words[at - 1].lower() not in _NUMBERED
            and tokens.text[tokens.ends[at - 1] : tokens.starts[at]] == " "
        ):
            adjusted[at] = "P"
    for at, lower in [pair for pair in enumerate(map(str.lower, words)) if pair[1] in _DAYS_AND_MEASURES]:
        if lower in _MEASURES:
            adjusted[at] = "C"
        else:
            is_named_day = at and words[at - 1].istitle() and usual_tag(words[at - 1].lower(), False) == "J"
            if not is_named_day:
                adjusted[at] = "X"
    return "".join(adjusted)


def find_phrases(tokens: Tokens, tags: str, *, names: bool = False) -> list[Phrase]:
    """With `names`, the proper names inside noun phrases are offered too."""
    stems = tuple(map(stem_word, tokens.words))
    phrases: dict[tuple[str, ...], Phrase] = {}

    for sentence in tokens.sentences:
        for run in _RUN.finditer(tags, *sentence):
            offset = run.start()
            for first, stop, role, name in _roles(run[0]):
                first += offset
                stop += offset
                key = stems[first:stop]
                phrase = phrases.get(key) or phrases.setdefault(key, Phrase(key, []))
                phrase.ranges.append((first, stop))
                phrase.name |= name
                if role == _WHOLE:
                    phrase.whole += 1
                    phrase.free += 1
                elif role == _WITH_PARTICIPLE:
                    # A participle modifies the noun unless it is the sentence's verb: "is using data".
                    phrase.free += first == sentence[0] or tags[first - 1] not in "BHWRNSP" or tags[first] not in "GD"
                elif role == _END_OF_LONG:
                    phrase.likely_part = True
                elif role == _AFTER_ADJECTIVE:
                    phrase.likely_part |= zipf(tokens.words[first - 1]) > _COMMON
        for match in _LINKED_NAME.finditer(tags, *sentence):
            link = match.start("link")
            if tags[link] == "F" or stems[link] == "'s":
                key = stems[match.start() : match.end()]
                phrase = phrases.setdefault(key, Phrase(key, []))
                phrase.ranges.append(match.span())
                phrase.free += 1
                phrase.whole += tags[link] == "F"
                phrase.name |= tags[match.end() - 1] == "P"
    return [phrase for phrase in phrases.values() if _is_offered(phrase, names)]


def _is_offered(phrase: Phrase, names: bool) -> bool:
    if phrase.free or phrase.likely_part or (names and phrase.name):
        return len(phrase.stems) > 1 or len(phrase.stems[0]) > 1
    return len(phrase.stems) > 1 and len(phrase.ranges) > 2


def _roles(run: str) -> Iterable[tuple[int, int, str, bool]]:
    """Short runs of tags recur endlessly, so their spans are worked out once."""
    return _remembered_spans(run) if len(run) <= _LONGEST_REMEMBERED else _spans(run)


@lru_cache(maxsize=5000)
def _remembered_spans(run: str) -> list[tuple[int, int, str, bool]]:
    return list(_spans(run))


def _spans(run: str) -> Iterator[tuple[int, int, str, bool]]:
    """Each span of a run of tags that ends in a noun: its range, its role, and whether it is a full name."""
    whole = {
        (match.start(), match.start() + length)
        for match in _CHUNK.finditer(run)
        if (length := len(match[0].rstrip("J")))
    }
    inside = {at for first, stop in whole for at in range(first + 1, stop)}
    named = {match.span() for match in _NAME.finditer(run)}
    for first in range(len(run)):
        for stop in range(first + 1, min(len(run), first + MAX_WORDS) + 1):
            if run[stop - 1] not in "NSP":
                continue
            if (first, stop) in whole:
                role = _WHOLE
            elif first not in inside and stop not in inside:
                role = _WITH_PARTICIPLE
            elif stop - first == 1 or stop in inside:
                role = _FRAGMENT
            elif first - 2 in inside or stop - 3 in inside:
                role = _END_OF_LONG
            else:
                role = _AFTER_ADJECTIVE if run[first - 1] == "J" else _FRAGMENT
            yield first, stop, role, (first, stop) in named
