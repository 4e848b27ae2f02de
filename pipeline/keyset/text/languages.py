"""The languages that keyset serves: those that part words by spaces, and that both wordfreq and Snowball know."""

import math
import re
import threading
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
import Stemmer

from keyset.errors import KeysetError

ENGLISH = "en"
_FUNCTION_WORDS_FROM = 5.9  # in Zipf frequency
_ORDINARY_WORDS_FROM = 4.5
_UNLISTED = 2.5  # the short word lists, which every language has, end at 3
_PLAIN = str.maketrans("’‐‑İ", "'--i")
_LOCK = threading.Lock()  # a PyStemmer object is not safe between threads


class LanguageWarning(UserWarning):
    """A text is in a language that the method does not serve."""


def plain(word: str) -> str:
    """In lower case, with one form of accents, apostrophes and hyphens."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", word.translate(_PLAIN).lower())


def flags(values: Iterable[object]) -> np.ndarray:
    return np.fromiter(values, dtype=bool)


class Profiles(NamedTuple):
    """What a language knows of some words, in a column for each thing: one step over many words is far quicker.

    An `ordinary` word is also a word in lower case, and so perhaps no name.
    `traits` (words, ...) is what else the network is told, in hundredths.
    """

    keys: list[str]
    zipf: np.ndarray
    function: np.ndarray
    ordinary: np.ndarray
    name: np.ndarray
    traits: np.ndarray


@dataclass(frozen=True)
class Language:
    """What the span model needs to know of a language. `elides` splits "l'eau" in two."""

    code: str
    snowball: str
    elides: bool = False
    word_list: str | None = None  # wordfreq's code, where it differs

    # Words that a full stop joins to a name; and words that go on with a dotted acronym and start no sentence.
    titles: ClassVar[frozenset[str]] = frozenset({"dr", "prof", "st", "mr", "mrs", "mme", "sr", "sra"})
    after_acronyms: ClassVar[frozenset[str]] = frozenset()
    # Function words that, so spelled, may be a name or part of one. Any in capitals may be.
    also_names: ClassVar[frozenset[str]] = frozenset({"A"})
    # What is named after someone, as in "Hodgkin's lymphoma".
    named_after: ClassVar[frozenset[str]] = frozenset()
    fillers: ClassVar[frozenset[str]] = frozenset()

    @cached_property
    def _stemmer(self) -> Stemmer.Stemmer:
        return Stemmer.Stemmer(self.snowball)

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        from wordfreq import get_frequency_dict

        return get_frequency_dict(self.word_list or self.code, "small")

    def section_labels(self, text: str) -> re.Pattern[str] | None:
        """The pattern of labels such as "Methods:", if the text may hold one."""
        return None

    def stem(self, word: str) -> str:
        with _LOCK:
            return self._stemmer.stemWord(plain(word).encode(errors="replace").decode())

    def key(self, word: str) -> str:
        """The same for the variants of a word, such as its plural."""
        return self.stem(word)

    def zipf(self, word: str) -> float:
        """log10 of uses in a billion words. A hyphenated word is as rare as its rarest part."""
        from wordfreq.preprocess import preprocess_text

        code: Any = self.word_list or self.code  # the library also takes a string, whatever its annotation says
        parts = preprocess_text(plain(word).rstrip("'"), code).split("-")
        return max(math.log10(min(self._frequencies.get(part, 1e-9) for part in parts)) + 9, _UNLISTED)

    def is_function_word(self, word: str) -> bool:
        """Whether no phrase opens or closes with it, unless it is part of a name."""
        return word.endswith(("'", "’")) or ("-" not in word and self.zipf(word) > _FUNCTION_WORDS_FROM)

    def is_link(self, word: str) -> bool:
        """Whether this function word may stand inside any phrase."""
        return True

    def is_name(self, word: str) -> bool:
        """Whether, with its capital, it is most often a name."""
        return self.zipf(word) <= _ORDINARY_WORDS_FROM

    def profiles(self, words: Sequence[str], lowers: Sequence[str]) -> Profiles:
        """`lowers` are the `plain` forms of the words."""
        zipfs = list(map(self.zipf, words))
        function = flags(
            (zipf > _FUNCTION_WORDS_FROM or not word.isalpha()) and self.is_function_word(word)
            for word, zipf in zip(words, zipfs, strict=True)
        )
        ordinary, traits = np.array(zipfs) > _ORDINARY_WORDS_FROM, np.empty((len(words), 0), dtype=np.uint8)
        return Profiles(list(map(self.key, words)), np.array(zipfs), function, ordinary, ~ordinary, traits)


_OTHERS = (
    Language("ar", "arabic"),
    Language("ca", "catalan", elides=True),
    Language("cs", "czech"),
    Language("da", "danish"),
    Language("de", "german"),
    Language("el", "greek"),
    Language("es", "spanish"),
    Language("fa", "persian"),
    Language("fi", "finnish"),
    Language("fr", "french", elides=True),
    Language("hi", "hindi"),
    Language("hu", "hungarian"),
    Language("id", "indonesian"),
    Language("it", "italian", elides=True),
    Language("lt", "lithuanian"),
    Language("nl", "dutch"),
    Language("no", "norwegian", word_list="nb"),
    Language("pl", "polish"),
    Language("pt", "portuguese"),
    Language("ro", "romanian"),
    Language("ru", "russian"),
    Language("sr", "serbian", word_list="sh"),
    Language("sv", "swedish"),
    Language("ta", "tamil"),
    Language("tr", "turkish"),
)
# Written standards that share a word list and a stemmer with another.
_ALIASES = {"nb": "no", "hr": "sr", "bs": "sr"}
_BY_CODE = {each.code: each for each in _OTHERS}
SERVED = tuple(sorted([ENGLISH, *_BY_CODE, *_ALIASES]))
# English as the multilingual model learns from it: with no lexicon, like any other language.
UNTAGGED_ENGLISH = Language(ENGLISH, "english")


@cache
def language(code: str) -> Language:
    """A language that is not served is read as English."""
    if found := _BY_CODE.get(_ALIASES.get(code, code)):
        return found
    from keyset.text.english import English

    return English(ENGLISH, "porter")


def checked_language(code: object) -> str:
    """`auto`, or a served code. `FR` and `pt-BR` count as their language."""
    wanted = re.split("[-_]", code.strip().lower())[0] if isinstance(code, str) else None
    if wanted != "auto" and wanted not in SERVED:
        raise KeysetError(f"The language must be auto or one of {', '.join(SERVED)}, and not {code!r}.")
    return str(wanted)


def scoring_stems(phrase: str, code: str) -> str:
    """Porter's stems for English and the languages that are not served, and Snowball's for the others."""
    if language(code).code == ENGLISH:
        from keyset.text.porter import porter

        return porter(phrase)
    return " ".join(map(language(code).stem, phrase.split()))
