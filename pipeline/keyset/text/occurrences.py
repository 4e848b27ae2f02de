"""Count known phrases in texts, in any case or inflection."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile

from keyset.text.stems import stem_word
from keyset.text.tokens import tokenize

_HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")


def phrase_key(phrase: str) -> str:
    """What all the spellings of a phrase share. A hyphen counts as a space."""
    return " ".join(stem for sentence in _sentences(phrase) for stem in sentence)


def count_phrases(texts: Iterable[str], keys: Iterable[str]) -> Iterator[Counter[str]]:
    """Each text's occurrences by key, also inside longer phrases, but not across punctuation."""
    wanted = set(keys)
    starts = {start for key in wanted for start in _growing(key.split())}
    for text in texts:
        counts: Counter[str] = Counter()
        for stems in _sentences(text):
            for first in (at for at, stem in enumerate(stems) if stem in starts):
                runs = takewhile(starts.__contains__, _growing(map(stems.__getitem__, range(first, len(stems)))))
                counts.update(wanted.intersection(runs))
        yield counts


def _growing(stems: Iterable[str]) -> Iterator[str]:
    return accumulate(stems, "{} {}".format)


def _sentences(text: str) -> Iterator[list[str]]:
    tokens = tokenize(text)
    for first, stop in tokens.sentences:
        yield [stem_word(part) for word in tokens.words[first:stop] for part in _HYPHEN.split(word)]
