"""The strategies of the SetMatch paper's Table 3, by name.

A name is its sources joined by "+", then its scope: `a1-512`, `b2-whole`, `a1+b1-512`. A number keeps that many
tokens, and a B source then reads them as one document. With `whole`, a B source reads each sentence by itself.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator

from keyset.errors import KeysetError
from keyset.records import Candidate
from keyset.setmatch.generator import Generator, GeneratorSettings
from keyset.setmatch.keybert import KeyBertProposer, KeyBertProposerSettings
from keyset.settings import Settings
from keyset.text.patterns import PATTERNS, group_by_stem, pattern_candidates
from keyset.text.stems import stem_phrase, stem_word
from keyset.text.tokens import tokenize, truncate

_NAME = re.compile(r"(a[123]|b[12])(\+(a[123]|b[12]))*-(whole|[1-9]\d*)")


def _checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"{name!r} is not a strategy. Examples: a1-512, b2-whole, a1+b1-512")
    return name


Strategy = Annotated[str, AfterValidator(_checked)]


class ProposerSettings(Settings):
    b1: GeneratorSettings = GeneratorSettings()
    b2: KeyBertProposerSettings = KeyBertProposerSettings()


def in_scope(text: str, strategy: str) -> str:
    """The part of a text that a strategy reads."""
    scope = strategy.rpartition("-")[2]
    return text if scope == "whole" else truncate(text, int(scope))


def union(*sets: Iterable[Candidate]) -> list[Candidate]:
    """The first candidate with each stem, in the order given."""
    merged: dict[str, Candidate] = {}
    for candidates in sets:
        for candidate in candidates:
            merged.setdefault(stem_phrase(candidate.text), candidate)
    return list(merged.values())


def locate(phrases: Iterable[str], text: str) -> list[Candidate]:
    """Give each phrase the places where its stems occur. One that never occurs stays as it is, with no spans."""
    tokens = tokenize(text)
    stems = [stem_word(word) for word in tokens.words]
    places: dict[str, list[int]] = {}
    for at, stem in enumerate(stems):
        places.setdefault(stem, []).append(at)
    candidates = []
    for phrase in dict.fromkeys(phrases):
        if any(map(str.isalnum, phrase)):
            wanted = [stem_word(word) for word in tokenize(phrase).words]
            ranges = [(at, at + len(wanted)) for at in places.get(wanted[0], [])]
            found = group_by_stem(tokens, [each for each in ranges if stems[slice(*each)] == wanted])
            candidates += found or [Candidate(phrase, " ".join(wanted))]
    return union(candidates)


class Strategies:
    """A model is loaded when a strategy first needs it. While the texts stay the same, a source runs only once."""

    def __init__(self, settings: ProposerSettings | None = None) -> None:
        self._settings = settings or ProposerSettings()
        self._proposed: dict[tuple[str, bool], tuple[list[str], list[list[Candidate]]]] = {}

    @cached_property
    def _generator(self) -> Generator:
        return Generator(self._settings.b1)

    @cached_property
    def _keybert(self) -> KeyBertProposer:
        return KeyBertProposer(self._settings.b2)

    def candidates(self, strategy: str, texts: Sequence[str]) -> list[list[Candidate]]:
        try:
            sources, _, scope = _checked(strategy).rpartition("-")
        except ValueError as error:
            raise KeysetError(str(error)) from None
        scoped = [in_scope(text, strategy) for text in texts]
        parts = [self._from_source(source, scope == "whole", scoped) for source in sources.split("+")]
        return [union(*sets) for sets in zip(*parts, strict=True)]

    def _from_source(self, source: str, by_sentence: bool, texts: list[str]) -> list[list[Candidate]]:
        if source in PATTERNS or not texts:
            return [pattern_candidates(text, source) for text in texts]
        known_texts, sets = self._proposed.get((source, by_sentence), ([], []))
        if texts != known_texts:
            proposer = self._generator if source == "b1" else self._keybert
            units = [tokenize(text).sentence_texts() if by_sentence else [text] for text in texts]
            level: Literal["document", "sentence"] = "sentence" if by_sentence else "document"
            proposals = iter(proposer.propose([unit for each in units for unit in each], level))
            phrases = [[phrase for _ in each for phrase in next(proposals)] for each in units]
            sets = list(map(locate, phrases, texts))
            self._proposed[source, by_sentence] = texts, sets
        return sets
