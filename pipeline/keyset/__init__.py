"""Pick the keyphrases of a document as a set."""

from keyset.errors import KeysetError
from keyset.extractors.extractor import Extractor
from keyset.records import Keyphrase
from keyset.text.language import LanguageWarning

__all__ = ["Extractor", "Keyphrase", "KeysetError", "LanguageWarning"]
