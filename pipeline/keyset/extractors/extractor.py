"""The public face of every method."""

import os
import re
import warnings
from collections.abc import Iterable
from typing import Any, Literal

from keyset.errors import KeysetError
from keyset.extractors.base import Runtime
from keyset.extractors.registry import method_type
from keyset.records import Keyphrase
from keyset.text.blocklist import BlockList
from keyset.text.language import LanguageWarning, looks_foreign
from keyset.text.stems import stem_phrase

MAX_DOCUMENT_CHARACTERS = 5_000_000
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Extractor:
    """Extract keyphrases with one method, whose model is loaded once.

    `model` is a Hugging Face name or a folder. A result never holds a phrase from `block`, even inside a longer one.
    Other keywords are the method's settings, as in params.yaml.
    """

    def __init__(
        self,
        method: str = "keyset",
        *,
        model: str | os.PathLike[str] | None = None,
        device: Literal["cpu", "cuda"] = "cpu",
        threads: int | None = None,
        block: Iterable[str] = (),
        **settings: Any,
    ) -> None:
        if device not in ("cpu", "cuda"):
            raise KeysetError(f"The device must be cpu or cuda, not {device!r}.")
        if model is not None:
            settings["model"] = os.fspath(model)
        kind = method_type(method)
        self.method = method
        self.settings = kind.settings_type.parse(settings, where=f"Settings of {method}")
        self._block = BlockList([block] if isinstance(block, str) else block)
        self._ranker = kind(self.settings, Runtime(device, threads, self._block))

    def extract(self, texts: str | Iterable[str], top: int = 10) -> list[list[Keyphrase]]:
        """One list for each text, best first, with one phrase for each stem. A lone string counts as one text."""
        if top < 1:
            raise KeysetError(f"top must be at least 1, not {top}.")
        checked = [_checked(text, at) for at, text in enumerate([texts] if isinstance(texts, str) else texts)]
        if any(map(looks_foreign, checked)):
            message = "Some text does not look like English, the only language that keyset serves. Expect poor phrases."
            warnings.warn(message, LanguageWarning, stacklevel=2)
        worded = [text for text in checked if text.strip()]
        rankings = iter(self._ranker.rank(worded, top) if worded else ())
        return [self._best(next(rankings), top) if text.strip() else [] for text in checked]

    def _best(self, ranking: Iterable[Keyphrase], top: int) -> list[Keyphrase]:
        kept: dict[str, Keyphrase] = {}
        for phrase in ranking:
            if phrase.text and phrase.text not in self._block:
                kept.setdefault(stem_phrase(phrase.text), phrase)
                if len(kept) == top:
                    break
        return list(kept.values())


def _checked(text: object, at: int) -> str:
    if not isinstance(text, str):
        raise KeysetError(f"texts[{at}] is {type(text).__name__}, not a string.")
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise KeysetError(
            f"texts[{at}] has {len(text):,} characters, and the limit is {MAX_DOCUMENT_CHARACTERS:,}. Split it."
        )
    # Tokenizers refuse these. The stand-in has the same length, so offsets hold.
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
