"""Fast Porter stems, which decide when two phrases count as one."""

import threading
import unicodedata

import Stemmer

from keyset.text.caching import word_cache

_STEMMER = Stemmer.Stemmer("porter", 0)
_LOCK = threading.Lock()  # a PyStemmer object is not safe between threads
_PLAIN = str.maketrans("’‐‑", "'--")


@word_cache
def stem_word(word: str) -> str:
    word = word.lower()
    if not word.isascii():
        word = unicodedata.normalize("NFC", word.translate(_PLAIN)).encode(errors="replace").decode()
    # These three rules follow NLTK's variant of Porter, so that the scorer sees no repeats.
    if len(word) <= 2:
        return word
    if len(word) == 4 and word.endswith("ies"):
        return word[:-1]
    with _LOCK:
        stem: str = _STEMMER.stemWord(word)
    return stem[:-1] if stem.endswith("logi") else stem


def stem_phrase(phrase: str) -> str:
    return " ".join(map(stem_word, phrase.split()))
