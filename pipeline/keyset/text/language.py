"""Notice text that is not English."""

import re

from keyset.text.lexicon import is_english_word

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 400


class LanguageWarning(UserWarning):
    """A text is in a language that the tagger and the encoder do not serve."""


def looks_foreign(text: str) -> bool:
    """Whether most letters near the start belong to words that English lacks. Capitalised names are left out."""
    sample = " ".join(part for part in text[:_SAMPLE_CHARACTERS].split() if "/" not in part and "@" not in part)
    words = [word for word in _WORD.findall(sample) if not word[0].isupper()]
    unknown = [word for word in words if not is_english_word(word)]
    letters = sum(map(len, words))
    if sum(map(len, unknown)) <= 0.7 * letters:
        return False
    return len(unknown) >= 4 or (letters >= 8 and not all(map(str.isascii, unknown)))
