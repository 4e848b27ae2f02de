"""Tell a text's language. English is settled by its words, so that an English run never loads the detector."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from keyset.text.languages import ENGLISH
from keyset.text.lexicon import CLOSED, listed_tag

_WORD = re.compile(r"[^\W\d_]+")
_NOT_PROSE = re.compile(r"<[^<>]*>|\S*[/@\\]\S*")
_SAMPLE_CHARACTERS = 600
# Other languages spell their own commonest words so too.
_TELLING = frozenset(word for word in CLOSED if len(word) > 2) - set(
    "also are had has her him his may per via was will all most such over for".split()
)
_FEWEST_WORDS, _FEWEST_LETTERS = 5, 8
_LEAST_CONFIDENCE = 0.6
# Near neighbours share the detector's confidence, and the served one's word list and stemmer suit them.
_READ_AS = {
    "ms": "id",
    "nn": "no",
    "arz": "ar",
    "ary": "ar",
    "ext": "es",
    "an": "es",
    "hr": "sr",
    "bs": "sr",
    "pcm": "en",
    "zxx": "en",
}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _seems_english(sample: str) -> bool:
    words = _WORD.findall(sample)
    if sum(not letter.isascii() and letter > "\u036f" for word in words for letter in word) > max(
        _FEWEST_LETTERS, sum(map(len, words)) / 2
    ):
        return False  # another script, which may have no spaces
    # Capitalised words may be names, in any language.
    common = [word for word in words if not word[0].isupper()]
    unknown = sum(not listed_tag(word) for word in common)
    return len(words) < _FEWEST_WORDS or unknown < 2 or unknown <= 0.3 * len(common)


def detect(texts: Sequence[str]) -> list[str]:
    """The ISO 639 code of each text, served or not. Short or doubtful text counts as English."""
    return list(map(_detected, texts))


def _detected(text: str) -> str:
    sample = text[:_SAMPLE_CHARACTERS]
    words = sample.split()
    if 8 * sum(map(_TELLING.__contains__, words)) > len(words):
        return ENGLISH
    # Markup may fill the start of a page.
    sample = _NOT_PROSE.sub(" ", text[: 5 * _SAMPLE_CHARACTERS]).strip()[:_SAMPLE_CHARACTERS]
    if _seems_english(sample):
        return ENGLISH
    ranked = [(_READ_AS.get(code, code), share) for code, share in _identifier().rank(sample)[:5]]
    best = ranked[0][0]
    return best if sum(share for code, share in ranked if code == best) >= _LEAST_CONFIDENCE else ENGLISH
