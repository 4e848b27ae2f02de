"""What is known of a phrase before anything is embedded."""

from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np

from keyset.candidates.phrases import Phrase
from keyset.text.frequency import zipf
from keyset.text.tokens import Tokens

# The prior is linear in these.
PRIOR_FEATURES = (
    "log_count_as_noun_phrase",
    "log_count_if_several_words",
    "log_first_position",
    "log_letters",
    "words_beyond_three",
    "only_inside_longer_phrases",
    "opens_with_common_modifier",
    "followed_by_of",
)
# The network sees these as well.
FEATURES = (
    *PRIOR_FEATURES,
    "one_word",
    "zipf_of_first_word",
    "zipf_of_last_word",
    "log_count_of_words",
    "share_of_proper_nouns",
    "follows_preposition",
    "log_document_length",
)
_LETTERS_PER_CAPITAL = 3  # an acronym stands for words, so it counts as longer than it is


def describe(phrases: Sequence[Phrase], tokens: Tokens, tags: str) -> np.ndarray:
    """(phrases, FEATURES)."""
    words = tokens.words
    padded = tags + "X"
    counts: Counter[str] = Counter()
    for phrase in phrases:
        if phrase.whole:
            for stem in phrase.stems:
                counts[stem] += phrase.whole
    length = log(len(words) + 1)
    rows = []
    for phrase in phrases:
        ranges = phrase.ranges
        first, stop = ranges[0]
        size, count = stop - first, len(ranges)
        opening = zipf(words[first])
        letters = sum(map(len, words[first:stop])) + size - 1
        if size == 1 and words[first].isupper() and opening < 4:
            letters = min(letters * _LETTERS_PER_CAPITAL, max(letters, 12))
        rows.append(
            (
                log(1 + phrase.whole),
                log(count) if size > 1 else 0,
                log(first + 10),
                log(letters),
                max(0, size - 3),
                not phrase.free,
                max(0, opening - 4) if tags[first] in "JGD" else 0,
                sum([padded[end] == "F" for _, end in ranges]) / count,
                size == 1,
                opening,
                zipf(words[stop - 1]),
                log(1 + sum([counts[stem] for stem in phrase.stems]) / size),
                tags.count("P", first, stop) / size,
                sum([padded[start - 1] in "IF" for start, _ in ranges]) / count,
                length,
            )
        )
    return np.array(rows, dtype=np.float32).reshape(-1, len(FEATURES))
