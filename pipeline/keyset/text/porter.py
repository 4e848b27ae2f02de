"""The scorer's stems. NLTK takes seconds to import, so extraction uses `stems` instead."""

from collections.abc import Callable
from functools import cache

from keyset.text.caching import word_cache


@cache
def _stem_word() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return word_cache(PorterStemmer().stem)


def porter(phrase: str) -> str:
    """Lower-case, split on any whitespace, and stem each word with NLTK's default PorterStemmer."""
    return " ".join(map(_stem_word(), phrase.lower().split()))
