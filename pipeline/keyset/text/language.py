"""The name under which warning filters know `LanguageWarning`."""

from keyset.text.languages import LanguageWarning

__all__ = ["LanguageWarning"]
