"""Two extractors with no judgement, which show what a metric gives for free."""

import random
from itertools import groupby

from keyset.text.tokens import tokenize

LONGEST_NGRAM = 5
LONGEST_CHANCE_NGRAM = 3


def ngrams(text: str, longest: int = LONGEST_NGRAM) -> list[str]:
    """Every run of words, as written, that crosses no punctuation."""
    tokens = tokenize(text)
    found = []
    for first, stop in tokens.sentences:
        for worded, group in groupby(range(first, stop), key=lambda at: _is_word(tokens.words[at])):
            if worded:
                run = list(group)
                found += [
                    text[tokens.starts[start] : tokens.ends[end]]
                    for at, start in enumerate(run)
                    if tokens.words[start][0] not in "'’"
                    for end in run[at : at + longest]
                ]
    return found


def shuffled_ngrams(text: str) -> list[str]:
    """The order is seeded by the text, so it is the same in every run and batch."""
    found = ngrams(text, LONGEST_CHANCE_NGRAM)
    random.Random(text).shuffle(found)
    return found


def _is_word(token: str) -> bool:
    return token[-1].isalnum() or token[0].isalnum() or token == "&"
