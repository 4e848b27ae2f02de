"""How common a word is in English."""

import math
from functools import cache

from keyset.text.caching import word_cache


@cache
def frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en")


@word_cache
def zipf(word: str) -> float:
    """log10 of uses in a billion words, and 1 for an unlisted word. A hyphenated word is as rare as its rarest part."""
    listed = frequencies()
    return math.log10(min(listed.get(part, 1e-8) for part in word.lower().split("-"))) + 9
