"""The candidates of `keyset` and `fast`: noun phrases, and the likely spans inside and around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from keyset.text.frequency import zipf
from keyset.text.lexicon import usual_tag
from keyset.text.stems import stem_word
from keyset.text.tokens import Tokens

Range = tuple[int, int]

MAX_WORDS = 6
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
_COMMON = 4.5  # the Zipf frequency above which an adjective is more often comment than part of a term


@dataclass(slots=True)
class Phrase:
    """Every occurrence of one run of stems. `whole` counts those that are a full noun phrase, and `free` those
    that cut through none."""

    stems: tuple[str, ...]
    ranges: list[Range] = field(default_factory=list)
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
    for at, word in enumerate(words):
        lower = word.lower()
        if lower in _MEASURES:
            adjusted[at] = "C"
        elif lower in _WEEKDAYS:
            is_named_day = at and words[at - 1].istitle() and usual_tag(words[at - 1].lower(), False) == "J"
            if not is_named_day:
                adjusted[at] = "X"
    return "".join(adjusted)


def find_phrases(tokens: Tokens, tags: str, *, names: bool = False) -> list[Phrase]:
    """With `names`, the proper names inside noun phrases are offered too."""
    stems = tuple(map(stem_word, tokens.words))
    phrases: dict[tuple[str, ...], Phrase] = {}

    def occurrence(span: Range) -> Phrase:
        key = stems[span[0] : span[1]]
        phrase = phrases.get(key) or phrases.setdefault(key, Phrase(key))
        phrase.ranges.append(span)
        return phrase

    for sentence in tokens.sentences:
        for run in _RUN.finditer(tags, *sentence):
            whole = {
                (match.start(), match.start() + length)
                for match in _CHUNK.finditer(tags, *run.span())
                if (length := len(match[0].rstrip("J")))
            }
            inside = {at for first, stop in whole for at in range(first + 1, stop)}
            named = {match.span() for match in _NAME.finditer(tags, *run.span())}
            for span in _spans(tags, *run.span()):
                first, stop = span
                phrase = occurrence(span)
                phrase.name |= span in named
                if span in whole:
                    phrase.whole += 1
                    phrase.free += 1
                elif first not in inside and stop not in inside:
                    # A participle modifies the noun unless it is the sentence's verb: "is using data".
                    phrase.free += first == sentence[0] or tags[first - 1] not in "BHWRNSP" or tags[first] not in "GD"
                elif stop - first > 1 and stop not in inside:
                    trimmed = tags[first - 1] == "J" and zipf(tokens.words[first - 1]) > _COMMON
                    phrase.likely_part |= trimmed or first - 2 in inside or stop - 3 in inside
        for match in _LINKED_NAME.finditer(tags, *sentence):
            link = match.start("link")
            if tags[link] == "F" or stems[link] == "'s":
                phrase = occurrence(match.span())
                phrase.free += 1
                phrase.whole += tags[link] == "F"
                phrase.name |= tags[match.end() - 1] == "P"
    return [phrase for phrase in phrases.values() if _is_offered(phrase, names)]


def _is_offered(phrase: Phrase, names: bool) -> bool:
    if phrase.free or phrase.likely_part or (names and phrase.name):
        return len(phrase.stems) > 1 or len(phrase.stems[0]) > 1
    return len(phrase.stems) > 1 and len(phrase.ranges) > 2


def _spans(tags: str, first: int, stop: int) -> Iterator[Range]:
    for start in range(first, stop):
        for end in range(start + 1, min(stop, start + MAX_WORDS) + 1):
            if tags[end - 1] in "NSP":
                yield start, end
