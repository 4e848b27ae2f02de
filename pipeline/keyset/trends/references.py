"""Two extractors with no judgement, which show what a metric gives for free."""

import random
from itertools import pairwise

from keyset.text.tokens import tokenize

LONGEST_NGRAM = 5
LONGEST_CHANCE_NGRAM = 3


class Ngrams:
    """The runs of words in a text, as written, that cross no punctuation."""

    def __init__(self, text: str) -> None:
        self._text, tokens = text, tokenize(text)
        self._runs: list[tuple[list[int], list[int]]] = []
        words, starts, ends = tokens.words, tokens.starts, tokens.ends
        for first, stop in tokens.sentences:
            marks = [at for at in range(first, stop) if not words[at].isalnum() and _is_mark(words[at])]
            for before, after in pairwise([first - 1, *marks, stop]):
                if after > before + 1:
                    self._runs.append((starts[before + 1 : after], ends[before + 1 : after]))

    def in_order(self, longest: int = LONGEST_NGRAM) -> list[str]:
        text = self._text
        return [
            text[start:end]
            for starts, ends in self._runs
            for at, start in enumerate(starts)
            if text[start] not in "'’"
            for end in ends[at : at + longest]
        ]

    def shuffled(self) -> list[str]:
        """The order is seeded by the text, so it is the same in every run and batch."""
        found = self.in_order(LONGEST_CHANCE_NGRAM)
        random.Random(self._text).shuffle(found)
        return found


def _is_mark(token: str) -> bool:
    return not (token[-1].isalnum() or token[0].isalnum() or token == "&")
