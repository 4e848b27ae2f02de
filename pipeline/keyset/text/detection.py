"""Tell a text's language. English is settled by its words, so that an English run never loads the detector."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from keyset.text.languages import ENGLISH
from keyset.text.lexicon import CLOSED, lexicon

_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\x00-\u036f]")
_NOT_PROSE = re.compile(r"<[^<>]*>|\S*[/@\\]\S*")
_ASCII_LETTERS = bytes(code if chr(code).isalpha() else ord(" ") for code in range(256))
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
    if sample.isascii():
        words = sample.encode().translate(_ASCII_LETTERS).decode().split()  # as `_WORD` finds, in a fifth of the time
    else:
        words = _WORD.findall(sample)
        letters = "".join(words)
        if len(_OTHER_SCRIPT.findall(letters)) > max(_FEWEST_LETTERS, len(letters) / 2):
            return False  # such a script may have no spaces
    # Capitalised words may be names, in any language.
    common = [word for word in words if not word[0].isupper()]
    unknown = len(common) - sum(map(lexicon().__contains__, common))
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
    sample = text[: 5 * _SAMPLE_CHARACTERS]
    if any(map(sample.__contains__, "</@\\")):
        sample = _NOT_PROSE.sub(" ", sample)
    sample = sample.strip()[:_SAMPLE_CHARACTERS]
    if _seems_english(sample):
        return ENGLISH
    ranked = [(_READ_AS.get(code, code), share) for code, share in _identifier().rank(sample)[:5]]
    best = ranked[0][0]
    return best if sum(share for code, share in ranked if code == best) >= _LEAST_CONFIDENCE else ENGLISH
