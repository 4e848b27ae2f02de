"""The words of one language: how a text splits into them, which are forms of one word, and how common each is."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import islice

from keyset.text.detection import detect
from keyset.text.languages import ENGLISH, SERVED, language
from keyset.text.lexicon import CLOSED, LONGEST_WORD, usual_tag

_LINK = re.compile(r"(?:https?://|www\.)\S+")
_WORD = re.compile(
    r"""(
      [A-Za-z]++(?=\ )                                               # most words, and so tried first
    | (?:[A-Za-z]\.){2,8}(?![a-z])                                   # U.S.
    | (?:St|Mt|Dr|Mrs?|Ms|[A-Z])\.(?=\ [A-Z])
    | [^\W_]+(?:[^\W_]|[\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff]|(?<=\d)[.,](?=\d))*
      (?:(?:\+\+|\#)(?!\w)|['’][sS]\b)?                              # C++, C#, a possessive
    )""",
    re.VERBOSE,
)
_WITHIN_PHRASE = re.compile(r"[^\S\n]*(?:\n[^\S\n]*)?|[-‐‑–'’./&+]| & |['’] ")
HYPHENS = frozenset("-‐‑")
_UNWRITTEN = re.compile(r"['’][sS]$|\u00ad|\.(?!\d)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_ACRONYM = re.compile(r"[A-Z][A-Z\d]+s?")
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"(?<=\w{3})([iy])s(?=(?:e|ed|er|ing|ation|ational)$)", r"\1z"),
        (r"(?<=\w{3})our(?=(?:al|ed|ing|ite|hood|able)?$)", "or"),
        (r"(?<=\w{2}[tb])re$", "er"),
        (r"(?<=\w{3}e)ll(?=(?:ed|er|ing)$)", "l"),
        (r"(?<=fen|cen)ce$", "se"),
        (r"(?<=[hpn])ae(?=[dm])", "e"),
        (r"(?<=\w{3}log)ue$|(?<=gram)me$", ""),
    ]
]
_ANY_BRITISH = re.compile("[iy]s[aei]|our|[tb]re$|ell[ei]|nce$|ae[dm]|gue$|mme$")
_DATES = frozenset(
    "january february march april may june july august september october november december feb aug sept oct nov dec "
    "monday tuesday wednesday thursday friday saturday sunday today tonight tomorrow yesterday weekend "
    "hour hours day days week weeks month months year years".split()
)
# Their nouns inflect by a letter or two, so a longer ending makes another word: "immigré", "immigration".
_SHORT_INFLECTIONS = frozenset({"ca", "es", "fr", "it", "pt"})
_KNOWN_ZIPF = 2.0
_WORDS_REMEMBERED = 100_000
_SAMPLE_TEXTS, _SAMPLE_CHARACTERS, _TEXTS_JOINED = 200, 400, 5


def split(text: str) -> list[str]:
    """Gaps at the even places, and words at the odd ones. Joined, they give the text without its links."""
    return _WORD.split(_LINK.sub("…", text) if "://" in text or "www." in text else text)


def within_phrase(gap: str) -> bool:
    return gap == " " or bool(_WITHIN_PHRASE.fullmatch(gap))


def plain(word: str) -> str:
    """In lower case, without a possessive or the dots of an abbreviation."""
    if word.isascii() and word.isalnum():
        return word.lower()
    return unicodedata.normalize("NFKC", _UNWRITTEN.sub("", word)).lower()


def unaccented(word: str) -> str:
    return (
        word if word.isascii() else unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))
    )


def is_acronym(word: str) -> bool:
    return bool(_ACRONYM.fullmatch(word.replace(".", "")))


def main_language(texts: Iterable[str]) -> str:
    """The commonest served language of the first texts, joined by fives since one headline says too little."""
    sample = [text[:_SAMPLE_CHARACTERS] for text in islice(filter(str.strip, texts), _SAMPLE_TEXTS)]
    found = detect(["\n".join(sample[at : at + _TEXTS_JOINED]) for at in range(0, len(sample), _TEXTS_JOINED)])
    return max([ENGLISH, *SERVED], key=found.count)


class Words:
    """With `stemmed`, all words of one stem have one key."""

    def __init__(self, code: str = ENGLISH, *, stemmed: bool = False) -> None:
        self._language = language(code)
        self.code, self.english = self._language.code, self._language.code == ENGLISH
        self._stemmed = stemmed
        self._keys: dict[str, str] = {}

    def key(self, word: str) -> str:
        """The same for a word's letter cases, plural and spellings, and different for "universe" and "university"."""
        if (key := self._keys.get(word)) is None:
            if len(word) > LONGEST_WORD:
                return word.lower()
            if len(self._keys) >= _WORDS_REMEMBERED:
                self._keys.clear()
            key = self._keys[word] = self.stem(word) if self._stemmed else self._key(word)
        return key

    def phrase_key(self, phrase: str) -> str:
        """It has no spaces, so that "data sets", "data-set" and "dataset" share it."""
        return "".join(map(self.key, split(phrase)[1::2]))

    def stem(self, word: str) -> str:
        """The stem of a stem is itself, so that keywords that were counted by stem are found again."""
        word = plain(word)
        for _ in range(4):
            word = self._language.stem(word)
        return word

    def zipf(self, word: str) -> float:
        return self._language.zipf(plain(word))

    def is_function(self, word: str) -> bool:
        """The pronoun "us" is one, and "US" is not."""
        if is_acronym(word):
            return False
        return plain(word) in CLOSED if self.english else self._language.is_function_word(plain(word))

    def subject(self, phrase: str) -> list[str]:
        """A phrase's words in lower case, less function words, numbers and dates."""
        content = (plain(word) for word in split(phrase)[1::2] if not self.is_function(word))
        return [word for word in content if any(map(str.isalpha, word)) and word not in _DATES]

    def tag(self, word: str) -> str:
        """The lexicon's tag of the word in lower case. In other languages, all but function words count as nouns."""
        if self.english:
            return usual_tag(plain(word)[:LONGEST_WORD] or "x", False)
        return "X" if self.is_function(word) else "N"

    def is_name(self, word: str, *, capital_tells: bool) -> bool:
        """A capital tells nothing at the start of a sentence, or in Title Case."""
        if word[0].isdigit() or word.islower() or self.is_function(word):
            return False
        if capital_tells or (is_acronym(word) and len(word) <= 5):
            return True
        if self.english:
            return usual_tag(unaccented(plain(word))[:LONGEST_WORD].title() or "x", False) == "P"
        return self._language.is_name(word)

    def _key(self, word: str) -> str:
        lower = plain(word)
        if len(lower) <= 5 and is_acronym(word):
            lower = lower.removesuffix("s") if word.endswith("s") else lower
            return lower.upper() if self.english and lower in CLOSED else lower
        if not self.english:
            key = self._language.key(lower)
            ending = unaccented(lower.removesuffix("s"))[len(key) :]
            return key + ending[:2] if self.code in _SHORT_INFLECTIONS and len(ending) > 2 else key
        key = self._language.key(unaccented(lower))
        for pattern, ending in _BRITISH if _ANY_BRITISH.search(key) else ():
            if (american := pattern.sub(ending, key)) != key and self._language.zipf(american) >= _KNOWN_ZIPF:
                return american
        return key


@cache
def words_of(code: str, stemmed: bool = False) -> Words:
    return Words(code, stemmed=stemmed)
