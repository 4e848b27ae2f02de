"""The SetMatch paper's three patterns of tags, A1 to A3."""

import re
from collections.abc import Iterable

from keyset.records import Candidate
from keyset.text.stems import stem_word
from keyset.text.tagger import Tagger, lexicon_tags
from keyset.text.tokens import Tokens, tokenize

# Each matches a whole run of modifiers, and `chunks` trims it to its last noun: backtracking would take quadratic time.
PATTERNS = {
    "a1": re.compile("[NSPJ]+"),  # <NN.*|JJ>*<NN.*>
    "a2": re.compile("[JG]*[NSP]{0,3}"),  # <JJ|VBG>*<NN.*>{0,3}
    "a3": re.compile("[NSPJGD]+"),  # <NN.*|JJ|VBG|VBN>*<NN.*>
}


def chunks(tokens: Tokens, tags: str, pattern: str = "a1") -> list[tuple[int, int]]:
    """The ranges of tokens that match a pattern, in text order. None crosses a sentence."""
    modifiers = "" if pattern == "a2" else "JGD"
    found = []
    for first, stop in tokens.sentences:
        for match in PATTERNS[pattern].finditer(tags, first, stop):
            if length := len(match[0].rstrip(modifiers)):
                found.append((match.start(), match.start() + length))
    return found


def group_by_stem(tokens: Tokens, ranges: Iterable[tuple[int, int]]) -> list[Candidate]:
    """One candidate for each stem, in order of first occurrence and spelled as it is there."""
    groups: dict[str, list[tuple[int, int]]] = {}
    for first, stop in ranges:
        groups.setdefault(" ".join(map(stem_word, tokens.words[first:stop])), []).append((first, stop))
    candidates = []
    for stem, group in groups.items():
        spans = tuple((tokens.starts[first], tokens.ends[stop - 1]) for first, stop in group)
        text = " ".join(tokens.text[slice(*spans[0])].split())
        candidates.append(Candidate(text, stem, spans, tuple(first for first, _ in group)))
    return candidates


def pattern_candidates(text: str, pattern: str = "a1", tagger: Tagger = lexicon_tags) -> list[Candidate]:
    tokens = tokenize(text)
    return group_by_stem(tokens, chunks(tokens, tagger(tokens), pattern))
