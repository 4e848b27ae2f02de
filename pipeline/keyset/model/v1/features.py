"""What is known of a phrase before anything is embedded."""

from collections import defaultdict
from collections.abc import Sequence
from math import log

import numpy as np

from keyset.model.v1.phrases import Phrase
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
    counts: defaultdict[str, int] = defaultdict(int)
    for phrase in phrases:
        if phrase.whole:
            for stem in phrase.stems:
                counts[stem] += phrase.whole
    length = log(len(words) + 1)
    # Plain loops and one flat list: this runs for every candidate of every document.
    values: list[float] = []
    for phrase in phrases:
        first, stop = phrase.ranges[0]
        size, count = stop - first, len(phrase.ranges)
        opening = zipf(words[first])
        letters = len(" ".join(words[first:stop]))
        if size == 1 and opening < 4 and words[first].isupper():
            letters = min(letters * _LETTERS_PER_CAPITAL, max(letters, 12))
        before_of = after_preposition = word_count = 0
        for start, end in phrase.ranges:
            before_of += padded[end] == "F"
            after_preposition += padded[start - 1] in "IF"
        for stem in phrase.stems:
            word_count += counts[stem]
        values += (
            log(1 + phrase.whole),
            log(count) if size > 1 else 0.0,
            log(first + 10),
            log(letters),
            size - 3.0 if size > 3 else 0.0,
            0.0 if phrase.free else 1.0,
            opening - 4 if opening > 4 and tags[first] in "JGD" else 0.0,
            before_of / count,
            1.0 if size == 1 else 0.0,
            opening,
            zipf(words[stop - 1]),
            log(1 + word_count / size),
            tags.count("P", first, stop) / size,
            after_preposition / count,
            length,
        )
    return np.fromiter(values, np.float32, len(values)).reshape(-1, len(FEATURES))
