"""What is known of each distinct word, out of context. A word is looked up once, and then remembered."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress, repeat

import numpy as np

from keyset.encoders.static import MOST_PIECES, PieceVectors
from keyset.text.caching import LONGEST_WORD
from keyset.text.languages import Language, flags, plain

BOUNDARY, LINE_END = "\x00", "\x01"  # tokens of our own: the clean-up takes control characters out of the text
AS_NAME = "\x02"  # marks the entry for "May" or "IT" as a name
MULTIPLIER = 0x9E3779B97F4A7C15  # of the polynomial hash of a phrase's keys
_MODULUS = 2**64
_WORDS_REMEMBERED = 100_000  # at about 300 bytes each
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
_ODD = np.dtype(
    [("key", "<u8"), ("shift", "<u8")]
    + [(name, "u1") for name in ("letters", "kind", "stop", "dotted", "mark", "has_digit", "has_hyphen", "is_year")]
)


@dataclass(frozen=True, slots=True)
class Words:
    """n distinct words, and then a twin, as a name, of each that `has_twin`. `inputs` (n, ...) opens with `vectors`.

    `facts` has a field for each of _FACTS. A phrase's hash grows by a word as hash * shift + key, so "real-time" and
    "real time" get the same.
    """

    texts: list[str]
    facts: np.ndarray
    pieces: np.ndarray
    piece_counts: np.ndarray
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


class Dictionary:
    def __init__(self, language: Language, static: PieceVectors) -> None:
        self.language = language
        self._static = static
        self._rows: dict[str, int] = {}
        self._entries = self._described([BOUNDARY])

    def words(self, texts: list[str]) -> Words:
        entries = self._looked_up(texts)
        if twins := [AS_NAME + word for word in compress(texts, entries["facts"]["has_twin"].tolist())]:
            texts, entries = texts + twins, np.concatenate([entries, self._looked_up(twins)])
        pieces, counts, traits = entries["pieces"], entries["piece_count"], entries["traits"]
        vectors = self._static.vectors(pieces, counts)
        inputs = np.concatenate([vectors, traits * np.float32(0.01)], axis=1)
        return Words(texts, entries["facts"].copy(), pieces, counts, vectors, inputs)

    def _looked_up(self, texts: list[str]) -> np.ndarray:
        if max(map(len, texts)) > LONGEST_WORD:
            texts = [word if len(word) <= LONGEST_WORD else "|" for word in texts]
        if len(self._rows) + len(texts) > len(self._entries):
            # Forgetting all at once costs less than keeping track of which words are in use.
            self._rows, self._entries = {}, np.empty(max(_WORDS_REMEMBERED, len(texts)), self._entries.dtype)
        rows = np.fromiter(map(self._rows.get, texts, repeat(-1)), np.intp, len(texts))
        if unseen := list(compress(texts, (rows < 0).tolist())):
            new, start = list(dict.fromkeys(unseen)), len(self._rows)
            self._entries[start : start + len(new)] = self._described(new)
            self._rows.update(zip(new, range(start, start + len(new)), strict=True))
            rows[rows < 0] = list(map(self._rows.__getitem__, unseen))
        return self._entries.take(rows)

    def _described(self, texts: Sequence[str]) -> np.ndarray:
        """All of a twin but its key and letters is that of some name."""
        language = self.language
        words = [_name_like(word[1:]) if word[0] == AS_NAME else word for word in texts]
        lowers = list(map(plain, words))
        known = language.profiles(words, lowers)
        length = np.fromiter(map(len, words), np.intp, len(words))
        capital, upper = flags([word[0].isupper() for word in words]), flags(map(str.isupper, words)) & (length > 1)
        facts = np.zeros(len(words), _FACTS)
        facts["key"], facts["shift"] = np.fromiter(map(hash, known.keys), np.int64).view(np.uint64), MULTIPLIER
        facts["letters"], facts["kind"] = length, Kind.CONTENT
        facts["capital"], facts["upper"] = capital, upper
        facts["ordinary"], facts["name"] = known.ordinary, capital & known.name
        facts["has_twin"] = known.function & (upper | flags(map(language.also_names.__contains__, words)))
        is_title = flags(map(language.titles.__contains__, lowers)) & (capital | flags(map("vs".__eq__, lowers)))
        facts["abbreviation"] = (capital & (length == 1)) | is_title

        # Most words are content, and made of letters. Only the odd ones are looked at one by one.
        is_odd = ~flags(map(str.isalpha, texts)) | known.function | (length == 1)
        is_odd |= flags(map(language.fillers.__contains__, lowers))
        odd = [
            _odd_word(texts[at].removeprefix(AS_NAME), words[at], bool(known.function[at]), language)
            for at in np.flatnonzero(is_odd).tolist()
        ]
        shapes = np.zeros(len(words), _ODD)
        shapes[is_odd] = np.array(odd, _ODD)
        for name in ("key", "shift", "letters", "kind", "stop", "dotted"):
            facts[name][is_odd] = shapes[name][is_odd]
        facts["zipf"] = zipf = np.where(facts["kind"] == Kind.MARK, 7.0, known.zipf)

        marks = [
            *(facts["kind"] == kind for kind in Kind),
            *(np.clip((2 * zipf).astype(int) - 4, 0, _ZIPF_BINS - 1) == np.arange(_ZIPF_BINS)[:, None]),
            *(shapes["mark"] == np.arange(1, len(_MARKS) + 1)[:, None]),
            capital,
            upper,
            ~upper & flags([word[1:] != lower[1:] for word, lower in zip(words, lowers, strict=True)]),
            shapes["has_digit"],
            shapes["has_hyphen"],
            length == 1,
            shapes["is_year"],
        ]
        hundredths = np.array([*(np.array(marks) * np.uint8(100)), 100 * (np.log(length) / 3), 100 * (zipf / 7)], "u1")
        traits = np.hstack([hundredths.T, known.traits])
        pieces, counts = self._static.pieces(["." if lower in (BOUNDARY, LINE_END) else lower for lower in lowers])
        layout = [("facts", _FACTS), ("pieces", "<i4", MOST_PIECES), ("piece_count", "<i4")]
        entries = np.empty(len(words), np.dtype([*layout, ("traits", "u1", traits.shape[1])], align=True))
        entries["facts"], entries["pieces"], entries["piece_count"], entries["traits"] = facts, pieces, counts, traits
        return entries


def _name_like(word: str) -> str:
    return "B" if len(word) == 1 else "NRC" if word.isupper() else "Wilson"


def _odd_word(spelled: str, word: str, is_function: bool, language: Language) -> tuple[int, ...]:
    """The fields of _ODD."""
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
