"""What a word's spelling and its language's word lists tell of it, worked out for many words at once."""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from keyset.text.languages import Language, Profiles, flags, plain

BOUNDARY, LINE_END = "\x00", "\x01"  # tokens of our own: the clean-up takes control characters out of the text
AS_NAME = "\x02"  # marks the entry for "May" or "IT" as a name
MULTIPLIER = 0x9E3779B97F4A7C15  # of the polynomial hash of a phrase's keys
_MODULUS = 2**64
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


_FLAGS = ("capital", "upper", "stop", "abbreviation", "dotted", "ordinary", "name", "has_twin")
_FACTS = np.dtype(
    [("key", "<u8"), ("shift", "<u8"), ("zipf", "<f4"), ("letters", "<f4"), ("kind", "u1")]
    + [(flag, "?") for flag in _FLAGS],
    align=True,
)
_SHAPE = np.dtype(
    [("key", "<u8"), ("shift", "<u8")]
    + [(name, "u1") for name in ("letters", "kind", "stop", "dotted", "mark", "has_digit", "has_hyphen", "is_year")]
)


def hashed(word: str, language: Language) -> tuple[int, int]:
    """A word's key and shift. They differ between processes, and only ever decide whether two phrases are equal.

    A phrase's hash grows by a word as hash * shift + key, so "real-time" and "real time" get the same.
    """
    if word.isalpha():
        return hash(language.key(word)) % _MODULUS, MULTIPLIER
    key, shift = 0, 1
    for part in filter(None, _HYPHEN.split(word)):
        key, shift = (key * MULTIPLIER + hash(language.key(part))) % _MODULUS, shift * MULTIPLIER % _MODULUS
    return key, shift


def described(texts: Sequence[str], language: Language) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Each word's facts, the traits that the network reads, in hundredths, and the spelling that gives its pieces.

    All of a word that is marked `AS_NAME`, but for its key and letters, is that of some name.
    """
    words = [_name_like(word[1:]) if word[0] == AS_NAME else word for word in texts]
    lowers = list(map(plain, words))
    known = language.profiles(words, lowers)
    length = np.fromiter(map(len, words), np.intp, len(words))
    # Most words are content, and made of letters. Only the odd ones are looked at one by one.
    is_odd = ~flags(map(str.isalpha, texts)) | known.function | (length == 1)
    is_odd |= flags(map(language.fillers.__contains__, lowers))
    shapes = np.zeros(len(words), _SHAPE)
    shapes["key"], shapes["shift"] = np.fromiter(map(hash, known.keys), np.int64).view(np.uint64), MULTIPLIER
    shapes["letters"], shapes["kind"] = length, Kind.CONTENT
    odd = [
        _odd_shape(texts[at].removeprefix(AS_NAME), words[at], bool(known.function[at]), language)
        for at in np.flatnonzero(is_odd).tolist()
    ]
    shapes[is_odd] = np.array(odd, _SHAPE)

    facts = np.zeros(len(words), _FACTS)
    for name in ("key", "shift", "letters", "kind", "stop", "dotted"):
        facts[name] = shapes[name]
    facts["capital"] = capital = flags([word[0].isupper() for word in words])
    facts["upper"] = upper = flags(map(str.isupper, words)) & (length > 1)
    facts["zipf"] = zipf = np.where(facts["kind"] == Kind.MARK, 7.0, known.zipf)
    facts["ordinary"], facts["name"] = known.ordinary, capital & known.name
    facts["has_twin"] = known.function & (upper | flags(map(language.also_names.__contains__, words)))
    is_title = flags(map(language.titles.__contains__, lowers)) & (capital | flags(map("vs".__eq__, lowers)))
    facts["abbreviation"] = (capital & (length == 1)) | is_title

    is_mixed = ~upper & flags([word[1:] != lower[1:] for word, lower in zip(words, lowers, strict=True)])
    traits = _traits(shapes, [capital, upper, is_mixed], length, zipf, known)
    return facts, traits, ["." if lower in (BOUNDARY, LINE_END) else lower for lower in lowers]


def _traits(
    shapes: np.ndarray, cases: list[np.ndarray], length: np.ndarray, zipf: np.ndarray, known: Profiles
) -> np.ndarray:
    classes = [
        *(shapes["kind"] == kind for kind in Kind),
        *(np.clip((2 * zipf).astype(int) - 4, 0, _ZIPF_BINS - 1) == np.arange(_ZIPF_BINS)[:, None]),
        *(shapes["mark"] == np.arange(1, len(_MARKS) + 1)[:, None]),
        *cases,
        shapes["has_digit"],
        shapes["has_hyphen"],
        length == 1,
        shapes["is_year"],
    ]
    hundredths = np.array([*(np.array(classes) * np.uint8(100)), 100 * (np.log(length) / 3), 100 * (zipf / 7)], "u1")
    return np.hstack([hundredths.T, known.traits])


def _name_like(word: str) -> str:
    return "B" if len(word) == 1 else "NRC" if word.isupper() else "Wilson"


def _odd_shape(spelled: str, word: str, is_function: bool, language: Language) -> tuple[int, ...]:
    """The fields of _SHAPE."""
    lower = plain(word)
    kind = _kind(word, lower, is_function, language)
    return (
        *hashed(spelled, language),
        len(spelled),
        kind,
        word in _MARKS[0] or word == LINE_END,
        len(word) > 3 and word[-1] == ".",
        next((at for at, marks in enumerate(_MARKS, 1) if word in marks), 0) if kind == Kind.MARK else 0,
        any(map(str.isdigit, word)),
        "-" in lower,
        len(word) == 4 and word.isdigit(),
    )


def _kind(word: str, lower: str, is_function: bool, language: Language) -> Kind:
    if word == "&":
        return Kind.FUNCTION
    is_filler = lower in language.fillers and not word.isupper()
    if is_filler or not any(map(str.isalnum, word)) or (("." in word or "/" in word) and _NOT_A_WORD.search(lower)):
        return Kind.MARK
    if is_function:
        return Kind.LINK if language.is_link(word) else Kind.FUNCTION
    return Kind.NUMBER if not any(map(str.isalpha, word)) or (len(word) == 1 and word.islower()) else Kind.CONTENT
