"""The form in which keywords and queries are compared."""

import unicodedata
from collections.abc import Sequence

from keyset.text.languages import ENGLISH, language
from keyset.text.stems import stem_phrase
from keyset.trends.settings import Match


def term(phrase: str, match: Match = "exact", code: str = ENGLISH) -> str:
    """Lower case, with spaces and apostrophes normalised, and stemmed if asked."""
    plain = " ".join(phrase.lower().split())
    if not plain.isascii():
        plain = unicodedata.normalize("NFC", plain.replace("’", "'"))
    if match == "exact":
        return plain
    return stem_phrase(plain) if code == ENGLISH else " ".join(map(language(code).stem, plain.split()))


def terms(phrases: Sequence[str], match: Match = "exact", code: str = ENGLISH) -> list[str]:
    """The `term` of each phrase. Most lists need only lower case, which is quicker done to all at once."""
    spaced = " ".join(phrases)
    if match == "exact" and spaced.isascii() and spaced.isprintable() and "  " not in f" {spaced} ":
        return "\n".join(phrases).lower().split("\n")
    return [term(phrase, match, code) for phrase in phrases]
