"""How common a word is in English."""

import gzip
import importlib.util
import math
from functools import cache
from pathlib import Path

import msgpack

from keyset.text.caching import word_cache


@cache
def frequencies() -> dict[str, float]:
    """wordfreq's `get_frequency_dict("en")`, read from its folder: importing the package takes as long again."""
    package = importlib.util.find_spec("wordfreq")
    assert package is not None and package.origin is not None
    packed = (Path(package.origin).parent / "data" / "large_en.msgpack.gz").read_bytes()
    # After a header, each list holds the words that are one centibel rarer than the last.
    _, *bands = msgpack.unpackb(gzip.decompress(packed))
    shares = [10 ** (-centibels / 100) for centibels in range(len(bands))]
    return {word: share for share, words in zip(shares, bands, strict=True) for word in words}


@word_cache
def zipf(word: str) -> float:
    """log10 of uses in a billion words, and 1 for an unlisted word. A hyphenated word is as rare as its rarest part."""
    listed = frequencies()
    return math.log10(min(listed.get(part, 1e-8) for part in word.lower().split("-"))) + 9
