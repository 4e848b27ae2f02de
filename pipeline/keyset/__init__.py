"""Pick the keyphrases of a document as a set."""

import pkgutil
from typing import TYPE_CHECKING, Any

from keyset.errors import KeysetError
from keyset.extractors.extractor import Extractor
from keyset.records import Keyphrase
from keyset.text.languages import LanguageWarning

if TYPE_CHECKING:
    from keyset.corpus.frames import topics
    from keyset.extractors.fitting import fit

__all__ = ["Extractor", "Keyphrase", "KeysetError", "LanguageWarning", "fit", "topics"]

# These import SciPy or pandas, which extraction must not wait for.
_LAZY = {"fit": "keyset.extractors.fitting:fit", "topics": "keyset.corpus.frames:topics"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'keyset' has no attribute {name!r}")
    return pkgutil.resolve_name(_LAZY[name])
