"""What is known of each distinct word, out of context. A word is looked up once, and then remembered."""

import math
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from keyset.encoders.static import PieceVectors
from keyset.text.caching import LONGEST_WORD
from keyset.text.languages import Language, hundredths, plain

BOUNDARY, LINE_END = "\x00", "\x01"  # tokens of our own: the clean-up takes control characters out of the text
AS_NAME = "\x02"  # marks the entry for "May" or "IT" as a name
MULTIPLIER = 0x9E3779B97F4A7C15  # of the polynomial hash of a phrase's keys
_MODULUS = 2**64
_WORDS_REMEMBERED = 100_000  # at about 600 bytes each
_HYPHEN = re.compile("[-‐‑]")
_NOT_A_WORD = re.compile(r"\.(?:com|org|gov|edu|ly|html?|md|png|jpe?g|pdf)(?:[./]|$)|/.*/")
_MARKS = (".!?…。।؟", ",", ":;", "([{", ")]}", "\"“”'‘’`«»„", "-–—", LINE_END)
_ZIPF_BINS = 9


class Kind(IntEnum):
    """In order of how freely a token may stand in a phrase."""

    MARK = 0
    FUNCTION = 1
    LINK = 2  # a function word that may stand inside any phrase
    NUMBER = 3  # or a lone small letter: anywhere, but not alone
    CONTENT = 4


_FLAGS = ("capital", "upper", "stop", "abbreviation", "dotted", "ordinary", "name")
_RECORD = struct.Struct(f"<QQffB{len(_FLAGS)}?")
_FIELDS = np.dtype(
    [("key", "<u8"), ("shift", "<u8"), ("zipf", "<f4"), ("letters", "<f4"), ("kind", "u1")]
    + [(flag, "?") for flag in _FLAGS]
)


@dataclass(frozen=True, slots=True)
class Words:
    """n distinct words. `facts` has a field for each of _FIELDS, and `inputs` (n, ...) opens with `vectors`.

    A phrase's hash grows by a word as hash * shift + key, so "real-time" and "real time" get the same.
    """

    texts: list[str]
    facts: np.ndarray
    pieces: list[list[int]]
    vectors: np.ndarray
    inputs: np.ndarray


def hashed(word: str, language: Language) -> tuple[int, int]:
    """A word's key and shift. They differ between processes, and only ever decide whether two phrases are equal."""
    if word.isalpha():
        return hash(language.key(word)) % _MODULUS, MULTIPLIER
    key, shift = 0, 1
    for part in filter(None, _HYPHEN.split(word)):
        key, shift = (key * MULTIPLIER + hash(language.key(part))) % _MODULUS, shift * MULTIPLIER % _MODULUS
    return key, shift


def _kind(word: str, language: Language) -> Kind:
    if word == "&":
        return Kind.FUNCTION
    lower = plain(word)
    is_filler = lower in language.fillers and not word.isupper()
    if is_filler or not any(map(str.isalnum, word)) or (("." in word or "/" in word) and _NOT_A_WORD.search(lower)):
        return Kind.MARK
    if language.is_function_word(word):
        return Kind.LINK if language.is_link(word) else Kind.FUNCTION
    return Kind.NUMBER if not any(map(str.isalpha, word)) or (len(word) == 1 and word.islower()) else Kind.CONTENT


@lru_cache(maxsize=2000)
def _class_traits(kind: Kind, zipf_bin: int, mark: str) -> bytes:
    kinds, bins = (each == kind for each in Kind), (each == zipf_bin for each in range(_ZIPF_BINS))
    return hundredths((*kinds, *bins, *(mark != "" and mark in marks for marks in _MARKS)))


class Dictionary:
    def __init__(self, language: Language, static: PieceVectors) -> None:
        self.language = language
        self._static = static
        self._entry = lru_cache(maxsize=_WORDS_REMEMBERED)(self._looked_up)

    def words(self, texts: Sequence[str]) -> Words:
        entries = [self._entry(word if len(word) <= LONGEST_WORD else "|") for word in texts]
        records, traits, pieces = zip(*entries, strict=True)
        vectors = self._static.vectors(pieces)
        # Traits are kept in hundredths, as bytes.
        described = np.frombuffer(b"".join(traits), np.uint8).reshape(len(texts), -1) * np.float32(0.01)
        facts = np.frombuffer(b"".join(records), _FIELDS)
        return Words(list(texts), facts, list(pieces), vectors, np.concatenate([vectors, described], axis=1))

    def _looked_up(self, word: str) -> tuple[bytes, bytes, list[int]]:
        if word[0] == AS_NAME:
            return self._described(word[1:], like="B" if len(word) == 2 else "NRC" if word.isupper() else "Wilson")
        return self._described(word, like=word)

    def _described(self, word: str, like: str) -> tuple[bytes, bytes, list[int]]:
        """All but the key is that of the word `like`."""
        language, lower, key = self.language, plain(like), hashed(word, self.language)
        letters, word = len(word), like
        kind = _kind(word, language)
        zipf = 7.0 if kind == Kind.MARK else language.zipf(word)
        capital, upper = word[0].isupper(), len(word) > 1 and word.isupper()
        record = _RECORD.pack(
            *key,
            zipf,
            letters,
            kind,
            capital,
            upper,
            word in _MARKS[0] or word == LINE_END,
            (capital and len(word) == 1) or (lower in language.titles and (capital or lower == "vs")),
            len(word) > 3 and word[-1] == ".",
            language.is_ordinary(word),
            capital and language.is_name(word),
        )
        flags = (
            capital,
            upper,
            not upper and word[1:] != lower[1:],
            not word.isalpha() and any(map(str.isdigit, word)),
            "-" in lower,
            len(word) == 1,
            len(word) == 4 and word.isdigit(),
        )
        traits = (
            _class_traits(kind, min(max(int(2 * zipf) - 4, 0), _ZIPF_BINS - 1), word if kind == Kind.MARK else "")
            + hundredths(flags)
            + bytes([int(100 * (math.log(len(word)) / 3)), int(100 * (zipf / 7))])
            + language.traits(word)
        )
        pieces = self._static.pieces("." if word in (BOUNDARY, LINE_END) else lower)
        return record, traits, pieces
